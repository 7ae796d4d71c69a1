// The line to Python. One command is in flight at a time, and the latest value of a slider wins.

const ASK_AGAIN_MS = 1500;
const SLOW_MS = 700;

export function uniqueId() {
  return Math.random().toString(36).slice(2);
}

export function connect(model, onNews, onSlow) {
  const queue = [];
  let inFlight = null;

  function dispatch() {
    if (inFlight || !queue.length) return;
    inFlight = queue.shift();
    inFlight.slow = setTimeout(onSlow, SLOW_MS);
    model.send_msg(JSON.stringify(inFlight.message));
  }

  /** Resolves with the reply. A waiting command in the same `slot` is replaced. */
  function send(message, slot) {
    return new Promise((resolve) => {
      const entry = { message: { ...message, id: uniqueId() }, slot, waiting: [resolve] };
      if (slot && queue.at(-1)?.slot === slot) entry.waiting.push(...queue.pop().waiting);
      queue.push(entry);
      dispatch();
    });
  }

  model.on("msg:custom", (text) => {
    const reply = JSON.parse(text);
    // A message that Python could not even read is refused without its id.
    const isAnswer = reply.id ? reply.id === inFlight?.message.id : reply.ok === false;
    const answered = isAnswer ? inFlight : null;
    if (answered) inFlight = null;
    clearTimeout(answered?.slow);
    dispatch();
    onNews(reply, answered?.message);
    answered?.waiting.forEach((resolve) => resolve(reply));
  });

  // In a notebook the channel may open after the first draw.
  const again = setInterval(() => model.send_msg(JSON.stringify(inFlight.message)), ASK_AGAIN_MS);
  send({}).then(() => clearInterval(again));
  model.on("remove", () => clearInterval(again));

  return { send };
}
