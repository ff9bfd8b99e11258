// The little of Node.js that line_bot.js uses, for the type checker.
declare const process: { env: Record<string, string | undefined>; stdin: unknown };
declare module "fs" {
  function readFileSync(path: string, encoding: string): string;
}
declare module "readline" {
  function createInterface(options: { input: unknown }): {
    on(event: "line", listener: (line: string) => void): void;
  };
}
