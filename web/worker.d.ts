// What the workers' scripts are given by the others that are joined to them.

/** The generated bindings of src/web/wasm.rs. */
declare const wasm_bindgen: {
  (options: { module_or_path: BufferSource }): Promise<unknown>;
  WasmDesk: new () => { answer(question: string, state: string, bytes: Uint8Array): void };
};

/** From python/worker.js, in the file that holds Python. */
interface Window {
  startPython?: (unpacked: (id: string) => Promise<ArrayBuffer>) => Promise<void>;
  whyPythonDied?: string;
}

/** From Pyodide. */
declare function loadPyodide(options: object): Promise<any>;
declare const _createPyodideModule: unknown;

/** From pack.rs: Pyodide's list of packages, emptied, and our Python modules by their files' names. */
declare const PYODIDE_LOCK: object;
declare const PYTHON_MODULES: Record<string, string>;
