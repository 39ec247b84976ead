import { createInterface } from "node:readline";

/**
 * Answers `bench/bindings/src/runner.rs`: the first line is the level, and each other a task.
 * @template Level
 * @param {(level: Level) => Record<string, () => number>} tasksFor
 */
export async function serve(tasksFor) {
  let tasks;
  for await (const line of createInterface(process.stdin)) {
    if (tasks) {
      const start = performance.now();
      const result = tasks[line]();
      console.log(JSON.stringify([(performance.now() - start) / 1000, result]));
      // eslint-disable-next-line @typescript-eslint/no-unsafe-argument -- it comes from the other half
    } else tasks = tasksFor(JSON.parse(line));
  }
}
