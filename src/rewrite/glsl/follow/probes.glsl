
// The camera moves, so the harness asks for its rays at a few pixels before it draws.
const int QUILT_PROBES = {{probes}};
const vec2 QUILT_PROBE_MIDDLE = {{middle}};
const float QUILT_PROBE_REACH = {{reach}};
const bool QUILT_PINHOLE = {{pinhole}}; // whether all rays start from one point

bool quiltProbing = false, quiltSawOrigin, quiltSawDirection;
vec3 quiltSeenOrigin, quiltSeenDirection;
mat3 quiltOrigins, quiltDirections; // of the left, the right and the middle probe

vec2 quiltStartProbe(int probe) {
    quiltProbing = true;
    quiltSawOrigin = quiltSawDirection = false;
    quiltSeenOrigin = quiltSeenDirection = vec3(0);
    vec2 place = QUILT_PROBE_MIDDLE + vec2(vec3(-1, 1, 0)[probe] * QUILT_PROBE_REACH, 0);
    return quiltMoveTo(({{place}} + 1.0) / 2.0 * quiltResolution.xy);
}

void quiltEndProbe(int probe) {
    quiltProbing = false;
    quiltOrigins[probe] = quiltSeenOrigin;
    quiltDirections[probe] = normalize(quiltSeenDirection);
}

// The axes come from how the ray changes across the screen, so either handedness works.
void quiltAim(vec2 change, out vec3 _ro, out vec3 _rd) {
    vec3 left = quiltDirections[0], right = quiltDirections[1];
    if (QUILT_PROBES == 3) {
        right *= length(cross(left, quiltDirections[2])) / length(cross(quiltDirections[2], right));
    }
    vec3 middle = left + right, turn = right - left;
    vec3 slide = QUILT_PINHOLE ? vec3(0) : (quiltOrigins[1] - quiltOrigins[0]) / 2.0;
    quiltEye = quiltOrigins[0] + slide;
    quiltRight = normalize({{across}});
    quiltForward = normalize(middle - quiltRight * dot(middle, quiltRight));
    float reach = dot(middle, quiltForward);
    vec2 halfWidth = vec2(dot(slide, quiltRight), dot(turn, quiltRight) / reach) / QUILT_PROBE_REACH;
    quiltAim(change, {{lean}}, halfWidth, _ro, _rd);
    quiltMoved = quiltMoved && quiltSawDirection && reach > 0.0;
}

// Moves a pinhole, or a point on a ray that starts at zero.
vec3 quiltOffset(vec3 point, vec3 _ro, vec3 _rd) {
    return quiltMoved ? point + quiltShift(_rd) : point;
}

vec3 quiltOrigin(vec3 origin, vec3 _ro, vec3 _rd) {
    if (quiltProbing && !quiltSawOrigin) quiltSeenOrigin = origin;
    quiltSawOrigin = true;
    return QUILT_PINHOLE ? quiltOffset(origin, _ro, _rd) : quiltPoint(origin, _ro, _rd);
}

vec3 quiltDirection(vec3 direction, vec3 _ro, vec3 _rd) {
    if (quiltProbing && !quiltSawDirection) quiltSeenDirection = direction;
    quiltSawDirection = true;
    if (!quiltMoved) return direction;
    vec3 sheared = quiltShear(direction, _rd);
    return {{sheared}};
}
