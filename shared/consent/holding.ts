// What a page's hooks, the relay in the extension's world and the worker say to each other about a held write.

/** What the page holds back: nothing, the forms that it submits, or every write. */
export type HoldMode = 'off' | 'forms' | 'writes';

export interface Field {
  name: string;
  value: string;
  /** The type of the form's control, if it is one whose value the page does not show. */
  type?: 'hidden' | 'password';
}

/** A request as it would be sent. */
export interface Write {
  /** The debugger's word for it. A form is a `Document`. */
  type: 'Fetch' | 'XHR' | 'Ping' | 'Document';
  method: string;
  url: string;
  contentType?: string;
  methodOverride?: string;
  hasCredentials?: boolean;
  /** A form's data. Any other body is in `body`. */
  fields?: Field[];
  body?: string;
  opensWindow?: boolean;
  /** No action of an agent's caused it, but the page's own timer, a message or the user. */
  isPagesOwn?: boolean;
}

/** What the relay tells the worker, on a port that lasts as long as the write is held. The answer is a boolean. */
export interface HeldWrite {
  write: Write;
  /** When a real key or pointer was last pressed in the document, in milliseconds since 1970. */
  pressedAt: number;
}

export const HOLD_PORT = 'held write';

/** The details of the events that cross between a document's two worlds. */
export interface HoldEvents {
  mode: HoldMode;
  /** Cancelled by the relay once it has taken the write. */
  held: {id: number; write: Write};
  withdrawn: number;
  answered: {id: number; send: boolean};
  /** Cancelled by the hooks that hold this document's writes, if there are any. */
  probe: null;
}

export const holdEvent = (name: keyof HoldEvents) => `tabwitness:hold-${name}`;

/** Whether a parameter with this name guards against forged requests. A site gives one only to what it acts on. */
export const isCsrfToken = (name: string) => /nonce$|[cx]srf|authenticity_token|^_token$|^sesskey$/i.test(name);
