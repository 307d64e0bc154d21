import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { forget, trouble } from "/web/js/dialogs/questions/kept.js";
import { Sheet } from "/web/js/dialogs/questions/sheet.js";

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout"] });
  forget("game");
});
afterEach(() => mock.timers.reset());

const settled = () => new Promise(setImmediate);

/** A server that reads a line as a question, and answers when it is told to. */
function lobby(night = "night") {
  const [used, waiting] = [[], []];
  async function readPack(file) {
    const text = await file.text();
    await new Promise((answer) => waiting.push(answer));
    const question = text.split("\n");
    return { text, pack: { question }, preview: { questions: question, problems: [] } };
  }
  const session = { night, view: { phase: "lobby" }, readPack };
  const use = async (pack) => used.push(pack?.question) > 0;
  async function answer() {
    while (!waiting.length) await settled();
    waiting.pop()();
    await settled();
  }
  return { session, used, waiting, answer, sheet: new Sheet(session, { key: "game", use }) };
}

test("typing is used once, after a pause, and until then the lobby warns", async () => {
  const { session, sheet, used, answer } = lobby();
  sheet.type("Who");
  sheet.type("Who?");
  mock.timers.tick(400);
  await answer();
  assert.deepEqual([sheet.count, used], [1, []]);
  assert.match(trouble(session, "game"), /not in this game yet/);
  mock.timers.tick(3000);
  await sheet.leave();
  assert.deepEqual([used, trouble(session, "game")], [[["Who?"]], ""]);
});

test("closing sends the questions before anything else can be sent", async () => {
  const { sheet, used, answer } = lobby();
  sheet.type("Who?");
  mock.timers.tick(400);
  await answer();
  sheet.leave();
  assert.deepEqual(used, [["Who?"]]);
});

test("a late answer about an older text is dropped", async () => {
  const { sheet, used, waiting, answer } = lobby();
  const pasted = "Which of these is long enough to be pasted?";
  sheet.type(pasted);
  while (!waiting.length) await settled();
  sheet.type(`${pasted}\n${pasted}!`);
  while (waiting.length < 2) await settled();
  await answer();
  await answer();
  assert.deepEqual([sheet.count, used], [2, [[pasted, `${pasted}!`]]]);
});

test("another night is offered the text, and a look at it uses nothing", async () => {
  lobby().sheet.type("Who?");
  const { session, sheet, used } = lobby("next week");
  await sheet.leave();
  assert.deepEqual([sheet.typed.text, used, trouble(session, "game")], ["Who?", [], ""]);
});
