
// The screen is mirrored or tiled, so each pixel asks for the rays of its own pane.
const vec2 QUILT_PANES = {{panes}};

vec2 quiltInPane(vec2 place) {
    vec2 pane = floor(quiltTexel * quiltTexelSize / quiltResolution.xy * QUILT_PANES);
    return (2.0 * pane + 1.0 + place) / QUILT_PANES - 1.0;
}
