// Not every pixel casts a ray, so each probe tries a block of four by four.
for (int probe = 0, attempt = 0; probe < QUILT_PROBES && attempt < 16 * QUILT_PROBES; attempt++) {
    vec4 unused = vec4(0);
    vec2 pixel = floor({{pixel}}) + vec2(attempt % 4, attempt / 4 % 4) + 0.5;
    quiltScene(unused, quiltMoveTo(pixel), vec3(0), vec3(0));
    quiltEndProbe(probe);
    if (quiltSawDirection) probe++;
    {{restore}}
}
