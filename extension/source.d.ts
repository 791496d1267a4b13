declare module '*?source' {
  /** The module, bundled: see vite.config.js. */
  const source: string;
  export default source;
}
