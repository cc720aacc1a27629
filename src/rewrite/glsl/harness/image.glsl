
// ======== Quiltify: the harness picks this pixel's view, and draws the scene for it. ========
{{undefine}}
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    bool inView = quiltPickView(fragCoord, iResolution.xy, iMouse);
    {{channels}}
    {{save}}
    {{aim}}
    fragColor = vec4(0);
    // A loop, or a further call of the scene, changes how drivers compile it.
#if QUILT_SAMPLES == 1
    vec2 place = quiltSample(0, 1);
    {{aim_sample}}
    quiltScene(fragColor, place{{ray}});
#else
    for (int index = 0; index < QUILT_SAMPLES * QUILT_SAMPLES; index++) {
        vec2 place = quiltSample(index, QUILT_SAMPLES);
        vec4 colour = vec4(0);
        {{aim_sample}}
        quiltScene(colour, place{{ray}});
        {{restore}}
        fragColor += clamp(colour, 0.0, 1.0) / float(QUILT_SAMPLES * QUILT_SAMPLES);
    }
#endif
    if (!inView) fragColor = vec4(0, 0, 0, 1);
}
