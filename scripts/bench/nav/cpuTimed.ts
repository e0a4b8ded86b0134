/** The milliseconds of CPU that `work` takes. A long step is interrupted more than a short one, which would bias a ratio. */
export function cpuTimed(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
