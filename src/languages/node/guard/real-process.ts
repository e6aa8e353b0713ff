/**
 * Taken before the imitation replaces it. Importing `node:process` would open the standard streams, which makes
 * them non-blocking and puts sockets within the student's reach.
 */
export const realProcess: NodeJS.Process = globalThis.process;
