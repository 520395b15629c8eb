declare module 'terminal-kit/lib/termconfig/xterm-256color.js' {
  /** By name: the sequence that turns a feature on, and the one that turns it off if any does. */
  export const esc: Record<string, { on: string; off: string }>;
}
