declare module '*?source' {
  /** The module, bundled: see vite.config.js. */
  const source: string;
  export default source;
}

declare module '*?file' {
  /** The path of the module, bundled: see vite.config.js. */
  const path: string;
  export default path;
}
