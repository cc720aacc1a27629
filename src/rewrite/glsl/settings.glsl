// ======== Quiltify: settings. Tune them here; there is no need to convert again. ========
{{credit}}
const bool QUILT_ENABLED = true; // false draws the original picture
const ivec2 QUILT_GRID = ivec2({{columns}}, {{rows}}); // columns and rows of views
const float QUILT_ASPECT = {{aspect}}; // the display's width over its height
#define QUILT_SAMPLES {{samples}} // each pixel takes this many samples, squared
