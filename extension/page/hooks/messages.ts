// Sockets, event streams, workers and ports. A message is put down to whoever last sent one that it may answer.
import {HOUSEKEEPING_MS} from '../../../shared/action/work';
import {AMBIENT, cancel, enter, finish, isActing, isOwn, presentCause, start, trace, type Job} from './causes';
import {performance, WeakMap} from './natives';
import {afterConstructing, prototypeOf, wrapGetter, wrapMethod, wrapSetter} from './wrap';

/** How long an answer is waited for. */
const ANSWER_MS = {port: 100, greeting: 1000, stream: 1500, result: 1500, socket: 2000, worker: 3000};

const awaited = new WeakMap<object, Job[]>();

function listen(receiver: EventTarget) {
  if (awaited.has(receiver)) return;
  awaited.set(receiver, []);
  receiver.addEventListener('message', () => {
    const queue = awaited.get(receiver) ?? [];
    // A peer that is asked something may say nothing first.
    if (queue.length > 1 && queue[0]?.kind === 'chance') cancel(queue.shift());
    const job = queue.shift();
    if (job) finish(job);
    else enter(AMBIENT);
  });
}

function expect(receiver: object, forMs: number, kind: Job['kind'] = 'task') {
  const queue = awaited.get(receiver);
  if (!queue) return;
  while (queue[0] && queue[0].expiresAt < performance.now()) queue.shift();
  queue.push(start(kind, 'the answer to a message', {forMs}));
}

function followWorkers() {
  afterConstructing('Worker', (worker: Worker) => {
    listen(worker);
    trace('worker');
    if (isOwn()) expect(worker, ANSWER_MS.greeting, 'chance');
  });
  wrapMethod(prototypeOf('Worker'), 'postMessage', (proceed, _, worker: Worker) => {
    trace('worker');
    if (isOwn()) expect(worker, ANSWER_MS.worker);
    return proceed();
  });
}

function followPorts() {
  const otherEnd = new WeakMap<MessagePort, MessagePort>();
  afterConstructing('MessageChannel', ({port1, port2}: MessageChannel) => {
    otherEnd.set(port1, port2).set(port2, port1);
  });
  // A port hears nothing until one of these, so one that has had neither is in a worker or a frame.
  const opening = (proceed: () => unknown, _: unknown, port: MessagePort) => {
    listen(port);
    return proceed();
  };
  wrapSetter(prototypeOf('MessagePort'), 'onmessage', opening);
  wrapMethod(prototypeOf('MessagePort'), 'start', opening);
  wrapMethod(prototypeOf('MessagePort'), 'postMessage', (proceed, _, port: MessagePort) => {
    const other = otherEnd.get(port);
    if (other && awaited.has(other)) expect(other, ANSWER_MS.port);
    else if (isOwn()) {
      trace('worker');
      expect(port, ANSWER_MS.greeting, 'chance');
    }
    return proceed();
  });
  // A message to another site's frame cannot be heard, but the page has to take hold of its window first.
  wrapGetter(prototypeOf('HTMLIFrameElement'), 'contentWindow', (proceed) => {
    trace('frame');
    start('chance', 'the answer of a frame', {forMs: ANSWER_MS.greeting});
    return proceed();
  });
}

interface SocketState {
  /** The latest message that an action sent, or the socket's opening. */
  question?: Job;
  isAnswered?: boolean;
  /** It has let an action's message go unanswered, so the next is not waited for. */
  isSilent?: boolean;
  /** The first answer may only acknowledge, and the result come later. */
  result?: Job;
  /** When it last changed the page unasked. A heartbeat changes nothing. */
  chatteredAt?: number;
}

function expectResult(state: SocketState) {
  cancel(state.result);
  state.result = start('result', 'a result on a socket', {forMs: ANSWER_MS.result});
}

function followSockets() {
  const states = new WeakMap<WebSocket, SocketState>();
  const stateOf = (socket: WebSocket): SocketState => {
    const known = states.get(socket);
    if (known) return known;
    const state: SocketState = {};
    states.set(socket, state);
    socket.addEventListener('message', () => {
      const {question, isAnswered, chatteredAt = -Infinity} = state;
      const now = performance.now();
      // On a socket that is otherwise quiet, a result may follow the first answer.
      const isFollowUp = question && now - question.dueAt < 5000 && now - chatteredAt > HOUSEKEEPING_MS;
      if (question && (!isAnswered || isFollowUp)) {
        cancel(question);
        enter({...question.cause, viaSocket: true});
      } else enter({...AMBIENT, onChange: () => (state.chatteredAt = now)});
      state.isAnswered = true;
    });
    socket.addEventListener('close', () => state.question && finish(state.question));
    return state;
  };

  afterConstructing('WebSocket', (socket: WebSocket) => {
    const state = stateOf(socket);
    trace('connection');
    if (!isOwn()) return;
    state.question = start('chance', 'a socket', {forMs: ANSWER_MS.greeting});
    expectResult(state);
    if (!isActing()) return;
    // What the action has to say goes out once the socket is open.
    const opening = start('task', 'a socket that is opening', {forMs: ANSWER_MS.socket});
    for (const end of ['open', 'error']) socket.addEventListener(end, () => finish(opening));
  });
  wrapMethod(prototypeOf('WebSocket'), 'send', (proceed, _, socket: WebSocket) => {
    const result = proceed();
    // A closed socket drops what it is given without a word.
    if (socket.readyState !== socket.OPEN) return result;
    trace('socket_send');
    if (!isOwn()) return result;
    const state = stateOf(socket);
    const earlier = state.question;
    if (state.isAnswered) state.isSilent = false;
    else if (earlier?.kind === 'task' && earlier.overdueAt < performance.now()) state.isSilent = true;
    const {viaSocket, repeats, hops} = presentCause();
    const isQuestion = isActing() && !viaSocket && !repeats;
    if (isQuestion || !isActing()) expectResult(state);
    // An acknowledgement must not take the place of a question that is still open.
    if (!isQuestion && earlier?.kind === 'task' && !state.isAnswered) return result;
    cancel(earlier);
    const isAwaited = isQuestion && !state.isSilent;
    // One that comes from a timer may be housekeeping, so it is waited for but is never left pending.
    const forMs = isAwaited && !hops ? Infinity : ANSWER_MS.greeting;
    state.question = start(isAwaited ? 'task' : 'chance', 'the answer on a socket', {forMs});
    state.question.overdueAt = performance.now() + ANSWER_MS.socket;
    state.isAnswered = false;
    return result;
  });
}

/** A stream that an action opens is its work for as long as it is open, and is waited for while it keeps talking. */
function followEventStreams() {
  const hearers = new WeakMap<EventSource, () => void>();
  afterConstructing('EventSource', (stream: EventSource) => {
    trace('connection');
    const isAnswer = isActing();
    const job = start(isAnswer ? 'task' : 'chance', 'an event stream', {
      forMs: isAnswer ? Infinity : ANSWER_MS.greeting,
    });
    job.isOver = () => stream.readyState === stream.CLOSED;
    job.overdueAt = performance.now() + ANSWER_MS.stream;
    const hear = () => {
      job.overdueAt = performance.now() + ANSWER_MS.stream;
      if (!isAnswer) cancel(job);
      enter(isAnswer || isOwn(job.cause) ? job.cause : AMBIENT);
    };
    hearers.set(stream, hear);
    stream.addEventListener('message', hear);
    // The server has ended it. The browser would only connect again.
    stream.addEventListener('error', () => finish(job));
  });
  // A stream's events may have any name.
  wrapMethod(prototypeOf('EventTarget'), 'addEventListener', (proceed, [type], stream: EventSource) => {
    const hear = hearers.get(stream);
    if (hear && !/^(open|error|message)$/.test(type as string)) {
      hearers.delete(stream);
      stream.addEventListener(type as string, hear);
      hearers.set(stream, hear);
    }
    return proceed();
  });
}

export function followMessages() {
  followWorkers();
  followPorts();
  followSockets();
  followEventStreams();
}
