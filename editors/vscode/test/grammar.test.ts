// Runs the grammar in the tokeniser and the regular expressions that VS Code itself uses.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";

const GAME = "../../crates/bundled/game/logics";

const read = (path: string): string => readFileSync(path, "utf8");

const registry = new textmate.Registry({
  onigLib: oniguruma
    .loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
    .then(() => oniguruma),
  loadGrammar: (scope) => {
    const path = `syntaxes/${scope.replace("source.", "")}.tmLanguage.json`;
    return Promise.resolve(textmate.parseRawGrammar(read(path), path));
  },
});

/** Each piece of the text with its innermost scope, which is empty for punctuation. */
async function tokenise(text: string, language = "agi-logic"): Promise<[string, string][]> {
  const loaded = await registry.loadGrammar(`source.${language}`);
  assert.ok(loaded);
  let stack = textmate.INITIAL;
  return text.split(/\r?\n/).flatMap((line) => {
    const { tokens, ruleStack } = loaded.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }): [string, string] => [
      line.slice(startIndex, endIndex),
      (scopes.slice(1).at(-1) ?? "").replace(".agi-logic", ""),
    ]);
  });
}

const CASES: [source: string, piece: string, scope: string][] = [
  ["IF (!f5) {", "IF", "keyword.control"],
  ["if (!f5) {", "f5", "variable.other.marker"],
  ["iffy = f5x;", "iffy", "variable.other"],
  ["iffy = f5x;", "f5x", "variable.other"],
  ["load.view.v (v30);", "load.view.v", "support.function"],
  ["new.room(rm.Hall!);", "rm.Hall!", "variable.other"],
  ["if (égo!=3) {", "égo", "variable.other"],
  ["if (ego!=3) {", "ego", "variable.language"],
  ["v1 = 2nd.floor;", "2nd.floor", "variable.other"],
  ["v1 += 25;", "25", "constant.numeric"],
  ["v1 += 25;", "+=", "keyword.operator"],
  ["#define doorOpen f40", "doorOpen", "entity.name.constant"],
  ['#message 7 "Hi"', "#message", "keyword.control.directive"],
  ["Again: v1++;", "Again", "entity.name.label"],
  [":Done", "Done", "entity.name.label"],
  ["goto(Done);", "Done", "entity.name.label"],
  ["goto2 = 1;", "goto2", "variable.other"],
  ['print("a [b] // c");', "a [b] // c", "string.quoted.double"],
  ['print("%v3|2 points");', "%v3|2", "constant.other.placeholder"],
  ['print("9\\\\%v3");', "v3", "string.quoted.double"],
  ['print("\\"x\\q");', '\\"', "constant.character.escape"],
  ['print("\\"x\\q");', "\\q", "invalid.illegal.escape"],
  ['print("never ends\nset(f1);', "set", "support.function"],
  ['v1++; [ say "hi"', '[ say "hi"', "comment.line"],
  ["/* a /* b */\nset(f1); */ get(i1);", "set(f1); ", "comment.block"],
  ["/* a /* b */\nset(f1); */ get(i1);", "get", "support.function"],
];

for (const [source, piece, scope] of CASES) {
  test(`${piece} in ${JSON.stringify(source)} is ${scope}`, async () => {
    const found = (await tokenise(source)).find(([text]) => text === piece);
    assert.deepEqual(found, [piece, scope]);
  });
}

test("in Sierra's syntax a string goes on over lines, and a slash is part of a name", async () => {
  const tokens = await tokenise('%message 1 "a\nb" [ c\nPrint( l/r)', "agi-sierra");
  const scopeOf = (piece: string): string | undefined => tokens.find(([it]) => it === piece)?.[1];
  assert.match(scopeOf("%message") ?? "", /^keyword/);
  assert.match(scopeOf("b") ?? "", /^string/);
  assert.match(scopeOf("[ c") ?? "", /^comment/);
  assert.match(scopeOf("Print") ?? "", /^support/);
  assert.match(scopeOf("l/r") ?? "", /^variable/);
});

test("every reserved name in the manual is known", async () => {
  const section = read("../../docs/language.md").split("## Reserved names")[1]?.split("\n## ")[0];
  const names = section?.match(/(?<=`)(?!said|[vfos]\d)\w+(?=`)/g) ?? [];
  assert.ok(names.length > 80);
  const scopes = ["variable.language", "support.constant"];
  const strangers = (await tokenise(names.join("\n"))).filter(([, it]) => !scopes.includes(it));
  assert.deepEqual(strangers, []);
});

test("in the bundled game only punctuation has no scope, and nothing is invalid", async () => {
  const tokens = await tokenise(
    readdirSync(GAME)
      .map((name) => read(`${GAME}/${name}`))
      .join("\n"),
  );
  assert.ok(tokens.length > 5000);
  const isStray = ([text, scope]: [string, string]): boolean =>
    scope.startsWith("invalid") || (scope === "" && /[^\s(){},;:]/.test(text));
  assert.deepEqual(tokens.filter(isStray), []);
});
