/** By key, which way it points on the screen. */
export type KeySteps = Readonly<Record<string, readonly [right: number, down: number] | undefined>>;

export const ARROW_STEPS: KeySteps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
