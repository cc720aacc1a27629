// Compiles and draws shaders in WebGL 2, and leaves the results in the page as JSON.

/**
 * @typedef {"sampler2D" | "samplerCube" | "sampler3D"} Sampler
 * @typedef {{ sampler: Sampler, buffer: string | null, mipmap: boolean }} Channel
 * @typedef {{ tab: string, source: string, channels: Channel[] }} Pass
 * @typedef {{ passes: Pass[], views: number | null }} Job
 * @typedef {{ error: string | null, middle: number[] }} Outcome
 */

const VIEW_WIDTH = 64;
const HEIGHT = 36;
const FRAMES = 2;
const NOISE_SIZE = 4;
const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

const gl = /** @type {WebGL2RenderingContext} */ (
  document.createElement("canvas").getContext("webgl2")
);
gl.getExtension("EXT_color_buffer_float");
gl.getExtension("OES_texture_float_linear");

const TARGETS = {
  sampler2D: gl.TEXTURE_2D,
  samplerCube: gl.TEXTURE_CUBE_MAP,
  sampler3D: gl.TEXTURE_3D,
};
const STAND_INS = new Map(Object.values(TARGETS).map((target) => [target, standIn(target)]));

/** @param {number} target */
function newTexture(target) {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  return texture;
}

/** @param {number} target */
function standIn(target) {
  const texture = newTexture(target);
  const size = NOISE_SIZE;
  const noise = Uint8Array.from({ length: 4 * size ** 3 }, (_, index) => index * index * 37);
  if (target === gl.TEXTURE_3D) {
    gl.texImage3D(target, 0, gl.RGBA, size, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, noise);
    return texture;
  }
  const faces = [0, 1, 2, 3, 4, 5].map((face) => gl.TEXTURE_CUBE_MAP_POSITIVE_X + face);
  for (const face of target === gl.TEXTURE_2D ? [target] : faces) {
    gl.texImage2D(face, 0, gl.RGBA, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, noise);
  }
  return texture;
}

/** @param {number} kind @param {string} source */
function compile(kind, source) {
  const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
    throw new Error(`${gl.getShaderInfoLog(shader)}`);
  }
  return shader;
}

/** @param {Pass} pass @param {number} performance */
function compilePass(pass, performance) {
  const header = `#version 300 es\n#define HW_PERFORMANCE ${performance}\n`;
  return compile(gl.FRAGMENT_SHADER, header + pass.source);
}

/** @param {Pass} pass */
function link(pass) {
  const program = gl.createProgram();
  gl.attachShader(program, compile(gl.VERTEX_SHADER, VERTEX));
  gl.attachShader(program, compilePass(pass, 0));
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error(`${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

/**
 * Draws one pass into a new texture, which becomes its tab's latest picture.
 * @param {Pass} pass @param {WebGLProgram} program @param {number} width @param {number} frame
 * @param {Map<string | null, WebGLTexture>} pictures
 */
function draw(pass, program, width, frame, pictures) {
  const picture = blankPicture(width);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, picture, 0);
  gl.viewport(0, 0, width, HEIGHT);
  gl.useProgram(program);
  const uniform = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
  gl.uniform3f(uniform("iResolution"), width, HEIGHT, 1);
  gl.uniform1f(uniform("iTime"), 5 + frame / 60);
  gl.uniform1f(uniform("iTimeDelta"), 1 / 60);
  gl.uniform1i(uniform("iFrame"), frame);
  pass.channels.forEach(({ sampler, buffer, mipmap }, index) => {
    const target = TARGETS[sampler];
    const size = buffer ? [width, HEIGHT, 1] : [NOISE_SIZE, NOISE_SIZE, 1];
    gl.activeTexture(gl.TEXTURE0 + index);
    gl.bindTexture(target, pictures.get(buffer) ?? STAND_INS.get(target) ?? null);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, mipmap ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR);
    if (mipmap) {
      gl.generateMipmap(target);
    }
    gl.uniform1i(uniform(`iChannel${index}`), index);
    gl.uniform3fv(uniform(`iChannelResolution[${index}]`), size);
  });
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  pictures.set(pass.tab, picture);
}

/** @param {number} width */
function blankPicture(width) {
  gl.activeTexture(gl.TEXTURE4);
  const texture = newTexture(gl.TEXTURE_2D);
  gl.texStorage2D(gl.TEXTURE_2D, 1 + Math.floor(Math.log2(width)), gl.RGBA32F, width, HEIGHT);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/**
 * The mean colour of the middle view of the last pass, which is Image. A job with no views is only
 * compiled, for both values of HW_PERFORMANCE.
 * @param {Job} job
 */
function play({ passes, views }) {
  if (views === null) {
    for (const pass of passes) {
      compilePass(pass, 0);
      compilePass(pass, 1);
    }
    return [];
  }
  const programs = passes.map(link);
  const width = views * VIEW_WIDTH;
  const pictures = new Map(passes.map((pass) => [pass.tab, blankPicture(width)]));
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  for (let frame = 0; frame < (passes.length > 1 ? FRAMES : 1); frame++) {
    passes.forEach((pass, index) => {
      draw(pass, programs[index], width, frame, pictures);
    });
  }
  const pixels = new Float32Array(4 * VIEW_WIDTH * HEIGHT);
  gl.readPixels((width - VIEW_WIDTH) / 2, 0, VIEW_WIDTH, HEIGHT, gl.RGBA, gl.FLOAT, pixels);
  const error = gl.getError();
  if (error !== gl.NO_ERROR) {
    throw new Error(`WebGL error ${error}`);
  }
  const sums = [0, 0, 0, 0];
  pixels.forEach((value, index) => {
    sums[index % 4] += Math.min(Math.max(value || 0, 0), 1);
  });
  return sums.slice(0, 3).map((sum) => sum / (VIEW_WIDTH * HEIGHT));
}

/** @param {Job} job @returns {Outcome} */
function attempt(job) {
  try {
    return { error: null, middle: play(job) };
  } catch (error) {
    return { error: `${error}`, middle: [] };
  }
}

/** @type {Job[]} */
const jobs = JSON.parse(document.getElementById("jobs")?.textContent ?? "[]");
// Text in a script element is dumped as it is, with no entities.
const results = document.createElement("script");
results.type = "application/json";
results.textContent = JSON.stringify(jobs.map(attempt));
document.documentElement.replaceChildren(results);
