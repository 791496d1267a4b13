import {AbortController, Object, Proxy, Reflect} from './natives';

export type Callable = (...args: unknown[]) => unknown;

const undoing: (() => void)[] = [];
const installed = new AbortController();
export const whileInstalled = {signal: installed.signal, capture: true, passive: true};

export const prototypeOf = (name: string) => (Reflect.get(window, name) as {prototype: object} | undefined)?.prototype;

// Proxies keep the name, length and native look of what they wrap.
function replace(
  owner: object | undefined,
  name: string,
  slot: 'value' | 'get' | 'set',
  traps: ProxyHandler<Callable>,
) {
  const descriptor = owner && Object.getOwnPropertyDescriptor(owner, name);
  const original = (descriptor as Record<string, unknown> | undefined)?.[slot];
  if (!owner || !descriptor?.configurable || typeof original !== 'function') return undefined;
  const proxy = new Proxy(original as Callable, traps);
  Object.defineProperty(owner, name, {...descriptor, [slot]: proxy});
  undoing.push(() => {
    // A page that wrapped it again keeps its own wrapper, and ours steps aside within it.
    delete traps.apply;
    delete traps.construct;
    const present = Object.getOwnPropertyDescriptor(owner, name) as Record<string, unknown> | undefined;
    if (present?.[slot] === proxy) Object.defineProperty(owner, name, descriptor);
  });
  return proxy;
}

type Around = (proceed: () => unknown, args: unknown[], self: never) => unknown;

/** The page gets what the original gives or throws, even if the wrapper fails. */
const around = (wrapper: Around): ProxyHandler<Callable> => ({
  apply(original, self, args: unknown[]) {
    let outcome = undefined as {result: unknown} | 'threw' | undefined;
    const proceed = () => {
      outcome = 'threw';
      return (outcome = {result: Reflect.apply(original, self, args)}).result;
    };
    try {
      return wrapper(proceed, args, self as never);
    } catch (error) {
      if (outcome === 'threw') throw error;
      return outcome ? outcome.result : proceed();
    }
  },
});

/** `proceed` calls the original with `args` as they are by then. */
export const wrapMethod = (owner: object | undefined, name: string, wrapper: Around) =>
  replace(owner, name, 'value', around(wrapper));

export const wrapGetter = (owner: object | undefined, name: string, wrapper: Around) =>
  replace(owner, name, 'get', around(wrapper));

export const wrapSetter = (owner: object | undefined, name: string, wrapper: Around) =>
  replace(owner, name, 'set', around(wrapper));

export function afterConstructing(name: string, meet: (instance: never) => void) {
  const proxy = replace(window, name, 'value', {
    construct(original, args, newTarget) {
      const instance = Reflect.construct(original, args, newTarget) as object;
      meet(instance as never);
      return instance;
    },
  });
  if (!proxy) return;
  const prototype = proxy.prototype as {constructor: unknown};
  const original = prototype.constructor;
  prototype.constructor = proxy;
  undoing.push(() => (prototype.constructor = original));
}

/** Hands over the undoing of all that is wrapped so far, which `unwrapAll` then leaves alone. */
export const takeUndoing = () => undoing.splice(0);

export function unwrapAll() {
  installed.abort();
  for (const undo of undoing.splice(0).reverse()) undo();
}
