// A canvas that the library can draw on.
import type { Size } from './engine.js';

const HELPFUL_EXTENSIONS = ['KHR_parallel_shader_compile', 'OES_texture_float_linear', 'WEBGL_debug_renderer_info'];

export class Screen {
  readonly canvas = document.createElement('canvas');
  readonly gl: WebGL2RenderingContext;
  #fence: WebGLSync | null = null;

  constructor() {
    this.canvas.width = this.canvas.height = 1;
    const gl = this.canvas.getContext('webgl2', { antialias: false, depth: false });
    if (!gl) throw new Error('this browser has no WebGL2');
    this.gl = gl;
    if (!gl.getExtension('EXT_color_buffer_float')) {
      this.close();
      throw new Error('the GPU cannot draw into floats: it lacks EXT_color_buffer_float');
    }
    for (const name of HELPFUL_EXTENSIONS) gl.getExtension(name);
  }

  /** Setting a canvas's size reallocates it, even to the size that it has. */
  fit({ width, height }: Size): void {
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
  }

  /** Runs `work` unless the GPU is still busy with what the last such call gave it. */
  whenIdle(work: () => void): void {
    const { gl } = this;
    if (this.#fence && gl.getSyncParameter(this.#fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return;
    gl.deleteSync(this.#fence);
    work();
    this.#fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }

  /** Browsers allow few contexts, and would free this one only when they next collect garbage. */
  close(): void {
    this.gl.getExtension('WEBGL_lose_context')?.loseContext();
    this.canvas.remove();
  }
}
