// Ask `redash serve` for a choice in each state of a file that has one state on each line:
//   node client.mjs states.jsonl redash serve champion
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [file, command, ...options] = process.argv.slice(2);
const server = spawn(command, options, { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

// Every line gets one line back, in order.
async function choose(state) {
  server.stdin.write(JSON.stringify(state) + "\n");
  const { value, done } = await replies.next();
  if (done) throw new Error("the server has stopped");
  const reply = JSON.parse(value);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

for (const line of readFileSync(file, "utf8").trim().split("\n")) {
  const { fighter, choice, target } = await choose(JSON.parse(line));
  console.log(`${fighter}: ${target ?? choice}`);
}
server.stdin.end();
