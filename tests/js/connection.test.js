import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../analyzer/web/static/room/connection.js";

function newShelf(works = true) {
  let kept = "[]";
  const write = (orders) => {
    if (works) kept = JSON.stringify(orders);
    return works;
  };
  return { read: () => JSON.parse(kept), write };
}

function connected(context, shelf = newShelf()) {
  context.mock.timers.reset();
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const line = { sockets: [], sent: [], endings: [] };
  const dial = () => {
    const socket = { send: (text) => line.sent.push(JSON.parse(text)), close() {} };
    line.sockets.push(socket);
    return socket;
  };
  const listener = { receive() {}, troubled() {}, ended: (why) => line.endings.push(why) };
  line.connection = new Connection(dial, listener, shelf);
  line.hear = (message) => line.sockets.at(-1).onmessage({ data: JSON.stringify(message) });
  line.commands = () => line.sent.filter(({ kind }) => kind && kind !== "look");
  line.wait = (milliseconds) => context.mock.timers.tick(milliseconds);
  line.connection.open();
  line.sockets[0].onopen();
  return line;
}

test("commands go one at a time, and a layout replaces one that is not yet sent", (context) => {
  const { connection, commands, hear } = connected(context);
  for (const layout of [1, 2, 3]) connection.send({ kind: "lay", layout });
  connection.send({ kind: "end" });
  while (!connection.isEmpty) hear({ done: commands().at(-1).id });
  assert.deepEqual(
    commands().map(({ kind, layout }) => layout ?? kind),
    [1, 3, "end"],
  );
});

test("after a break a command is sent again under the same id", (context) => {
  const { connection, commands, sockets, hear, wait } = connected(context);
  connection.send({ kind: "draw" });
  sockets[0].onclose();
  assert.match(connection.trouble, /Reconnecting/);
  wait(250);
  sockets[1].onopen();
  assert.deepEqual(commands()[1], commands()[0]);
  hear({ view: {} });
  assert.equal(connection.trouble, null);
});

test("a command that was not saved is kept", (context) => {
  const { connection, commands, hear, wait } = connected(context);
  connection.send({ kind: "draw" });
  hear({ done: commands()[0].id, error: { code: "not_saved", text: "Full." } });
  assert.equal(connection.trouble, "Not saved yet: Full.");
  wait(1000);
  hear({ done: commands()[1].id });
  assert.deepEqual([connection.isEmpty, connection.trouble], [true, null]);
});

test("a socket that is silent after a sleep is given up", (context) => {
  const { connection, sockets, hear, wait } = connected(context);
  hear({ done: "look" });
  connection.wake();
  wait(2500);
  wait(250);
  assert.equal(sockets.length, 2);
});

test("a deleted room is not tried again", (context) => {
  const { sockets, endings, hear, wait } = connected(context);
  hear({ error: { code: "no_such_room", text: "Gone." } });
  wait(60_000);
  assert.deepEqual([endings, sockets.length], [["Gone."], 1]);
});

test("moves that were never answered outlast the page, and are then forgotten", (context) => {
  const shelf = newShelf();
  const before = connected(context, shelf);
  before.sockets[0].onclose();
  for (const kind of ["lay", "uncover", "draw"]) before.connection.send({ kind, at: "1.4" });
  const { connection, commands, hear } = connected(context, shelf);
  while (!connection.isEmpty) hear({ done: commands().at(-1).id });
  assert.deepEqual(
    commands(),
    before.connection.queue.filter(({ kind }) => kind !== "uncover"),
  );
  assert.deepEqual(shelf.read(), []);
});

test("without storage it does not promise to keep them", (context) => {
  const { connection, sockets } = connected(context, newShelf(false));
  connection.send({ kind: "draw" });
  sockets[0].onclose();
  assert.match(connection.trouble, /Keep this page open/);
});
