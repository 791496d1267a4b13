// Local connections that only this user can make or answer.
import {once} from 'node:events';
import {chmodSync, readFileSync, writeFileSync} from 'node:fs';
import {createConnection, createServer, type Server, type Socket} from 'node:net';
import {dirname} from 'node:path';
import {removeFile} from './files';
import {privateFolder} from './paths';

interface Sockets {
  /** The caller has seen that nobody answers at `path`. */
  listen: (path: string, onConnection: (socket: Socket) => void) => Server;
  connect: (path: string) => Promise<Socket>;
}

function clear(path: string) {
  chmodSync(privateFolder(dirname(path)), 0o700);
  removeFile(path);
}

const unixSockets: Sockets = {
  listen(path, onConnection) {
    clear(path);
    return createServer(onConnection).listen(path);
  },
  connect: (path) => Promise.resolve(createConnection(path)),
};

interface PipeFile {
  pipe: string;
  clientWord: string;
  serverWord: string;
}

const WORD_MS = 2500;

async function expectWord(socket: Socket, word: string) {
  const signal = AbortSignal.timeout(WORD_MS);
  try {
    let said = socket.read(word.length) as Buffer | null;
    while (!said) {
      await once(socket, 'readable', {signal});
      said = socket.read(word.length) as Buffer | null;
    }
    if (said.toString() !== word) throw new Error('another program is at the other end of the pipe');
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

/**
 * On Windows every account may open a named pipe for reading, or make one under a name that is free. So the pipe's
 * name and a password for each side are made anew by each listener, and kept in a file in the user's own folder.
 */
export const guardedPipes = (namespace: string): Sockets => ({
  listen(path, onConnection) {
    const [name, clientWord, serverWord] = [crypto.randomUUID(), crypto.randomUUID(), crypto.randomUUID()];
    const pipe = `${namespace}tabwitness-${name}`;
    const admit = (socket: Socket) => {
      socket.write(serverWord);
      onConnection(socket);
    };
    const server = createServer((socket) => {
      socket.on('error', () => socket.destroy());
      expectWord(socket, clientWord).then(
        () => admit(socket),
        () => undefined,
      );
    }).listen(pipe);
    clear(path);
    writeFileSync(path, JSON.stringify({pipe, clientWord, serverWord} satisfies PipeFile), {mode: 0o600});
    return server;
  },
  async connect(path) {
    const {pipe, clientWord, serverWord} = JSON.parse(readFileSync(path, 'utf8')) as PipeFile;
    const socket = createConnection(pipe);
    socket.write(clientWord);
    await expectWord(socket, serverWord);
    return socket;
  },
});

export const {listen, connect} = process.platform === 'win32' ? guardedPipes('\\\\.\\pipe\\') : unixSockets;

export async function isListening(path: string): Promise<boolean> {
  try {
    const socket = await connect(path);
    if (socket.connecting) await once(socket, 'connect');
    socket.destroy();
    return true;
  } catch {
    return false;
  }
}
