import {Failure} from '../../shared/request/failure';
import type {IsolatedBrowser} from '../launch/isolated';
import {keptSocketPath} from '../paths';
import {checkProfileName, profileNamed, unknownProfile, type Profile} from '../profiles';
import {ambiguity, closeAll, reach, runningHosts, type Host} from './hosts';
import type {Link} from './link';

export interface BrowserChoice {
  /** Which browser profile, when several are connected. With `isolated`, the name of a profile that lasts. */
  profile?: string;
  /** Start a private browser with an empty profile, where nobody is asked for consent. */
  isolated?: boolean;
  /** Show the isolated browser. */
  headed?: boolean;
}

const CONNECT_MS = {isolated: 15_000, personal: 2000};

/** The link to one browser, made when first needed and again after a loss. */
export class Connection {
  private browser?: Promise<IsolatedBrowser>;
  private current?: Link;
  private connecting?: Promise<Link>;
  /** After a loss it goes back to the same profile: another holds other logins. */
  private used?: Profile;
  private isClosed = false;

  /** An isolated browser that is `keptFor` an agent outlives this process. */
  constructor(
    private readonly choice: BrowserChoice,
    private readonly keptFor?: string,
  ) {
    if (choice.isolated && choice.profile !== undefined) checkProfileName(choice.profile);
    if (choice.headed && !choice.isolated)
      throw new Failure('PROTOCOL', 'only an isolated browser can be headed', {hint: 'Add --isolated.'});
  }

  private get isOpen() {
    return !!this.current?.isOpen;
  }

  /** Callers are answered in the order in which they asked. `beforeWaiting` may throw to spare the wait. */
  link(beforeWaiting?: () => Promise<unknown>): Promise<Link> {
    if (this.current?.isOpen && !this.connecting) return Promise.resolve(this.current);
    return (this.connecting ??= this.connect(beforeWaiting).finally(() => (this.connecting = undefined)));
  }

  async hasBrowser(): Promise<boolean> {
    if (this.isOpen || this.browser) return true;
    const hosts = await this.candidates();
    closeAll(hosts);
    return hosts.length > 0;
  }

  async close() {
    this.isClosed = true;
    await this.connecting?.catch(() => undefined);
    this.current?.close();
    await (await this.browser?.catch(() => undefined))?.close();
  }

  private async startBrowser() {
    if (this.keptFor) return (await import('../launch/kept')).startKeeper(this.keptFor, this.choice);
    const earlier = await this.browser?.catch(() => undefined);
    if (earlier?.isRunning()) return;
    await earlier?.close();
    await (this.browser = import('../launch/isolated').then(({startIsolated}) => startIsolated(this.choice)));
  }

  private async candidates(): Promise<Host[]> {
    if (this.choice.isolated) {
      const socket = this.keptFor
        ? keptSocketPath(this.keptFor, this.choice.profile)
        : (await this.browser?.catch(() => undefined))?.socket;
      const host = socket && (await reach({name: 'isolated', id: 'isolated'}, socket));
      return host ? [host] : [];
    }
    if (this.used) return runningHosts([this.used]);
    if (this.choice.profile === undefined) return runningHosts();
    const named = profileNamed(this.choice.profile);
    return runningHosts(named ? [named] : []);
  }

  private async connect(beforeWaiting?: () => Promise<unknown>): Promise<Link> {
    let deadline: number | undefined;
    while (!this.isClosed) {
      const hosts = await this.candidates();
      const [host] = hosts;
      if (hosts.length > 1) {
        closeAll(hosts);
        throw ambiguity(hosts);
      }
      if (host?.failure) throw host.failure;
      if (host) return (this.current = (this.used = host).link);
      if (deadline && Date.now() > deadline) throw this.absence();
      if (!deadline) await beforeWaiting?.();
      if (this.choice.isolated) await this.startBrowser();
      deadline ??= Date.now() + CONNECT_MS[this.choice.isolated ? 'isolated' : 'personal'];
      await new Promise((done) => setTimeout(done, 20));
    }
    throw new Failure('ABORTED', 'this connection has been closed', {hint: 'Connect again.'});
  }

  private absence(): Failure {
    const {profile, isolated} = this.choice;
    if (isolated) {
      return new Failure('INTERNAL', 'the isolated browser started, but did not reach its host', {
        hint: 'A Snap or Flatpak browser may not start a host at all. On Windows or with Brave, run `tabwitness install`.',
      });
    }
    const name = this.used?.name ?? profile;
    if (profile !== undefined && !profileNamed(profile)) return unknownProfile(profile);
    const restart = this.used ? ' To work in another profile, restart the agent.' : '';
    return new Failure('INTERNAL', `no browser is connected${name ? ` as profile ${name}` : ''}`, {
      hint: `Open the browser that has the extension. If it is open, run \`tabwitness doctor\`.${restart}`,
    });
  }
}
