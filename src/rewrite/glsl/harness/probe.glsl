for (int probe = 0; probe < QUILT_PROBES; probe++) {
    vec4 unused = vec4(0);
    quiltScene(unused, {{pixel}}, vec3(0), vec3(0));
    quiltEndProbe(probe);
    {{restore}}
}
