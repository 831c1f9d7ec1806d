// Starts `daventry lsp`, which does all the work.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SETTING = "daventry.path";

let client: LanguageClient | undefined;
/** Restarts wait for one another, so that no server is left running unseen. */
let restarting = Promise.resolve();

export function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("daventry.restartServer", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SETTING)) void restart();
    }),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  // A server that has hung or died cannot be stopped in order, and is killed instead.
  await running?.dispose().catch(() => undefined);
}

function restart(): Promise<void> {
  restarting = restarting.then(deactivate).then(start);
  return restarting;
}

async function start(): Promise<void> {
  const command = vscode.workspace.getConfiguration().get<string>(SETTING) || "daventry";
  // Windows looks for a program in the working folder first, so that must not be a game's.
  const server = { command, args: ["lsp", "--stdio"], options: { cwd: __dirname } };
  const documentSelector = ["file", "untitled"].flatMap((scheme) =>
    ["agi-logic", "agi-sierra"].map((language) => ({ scheme, language })),
  );
  client = new LanguageClient("daventry", "Daventry", server, { documentSelector });
  try {
    await client.start();
  } catch {
    void offerSetting(`Cannot start "${command}". Install Daventry, or say where it is.`);
  }
}

async function offerSetting(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open Setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
  }
}
