/** What emscripten's script offers, as ../meson.build configures it. */
export interface Runtime {
  ccall(name: string, returns: 'string', types: string[], values: (string | number)[]): string;
  ccall(name: string, returns: 'number', types: string[], values: (string | number)[]): number;
  GL: {
    registerContext(gl: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
    makeContextCurrent(handle: number): boolean;
  };
  onPicture?: (width: number, height: number) => void;
}

export default function createRuntime(options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}): Promise<Runtime>;
