// What the generated bindings give to worker.js. `Desk` is in src/web/mod.rs.

declare const wasm_bindgen: {
  (options: { module_or_path: BufferSource }): Promise<unknown>;
  Desk: new () => {
    mostBytes(): number;
    answer(question: string, state: string, bytes: Uint8Array): string;
  };
};
