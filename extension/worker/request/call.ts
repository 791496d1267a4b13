// One request while it runs: who asked, in which tab, by when, and what is known of it so far.
import type {SentRunMark} from '../../../shared/flows/run-mark';
import {described, type Activity} from '../../../shared/ledger/activity';
import type {Args, CommandName, Request} from '../../../shared/commands';
import type {Envelope} from '../../../shared/request/envelope';
import {Failure} from '../../../shared/request/failure';
import type {Result} from '../../../shared/commands/results';
import {refuseIfPromptInPlaceOfPage} from '../tab/prompts';
import type {Agent} from './agents';
import {authorize, type Proposal} from '../consent/authorize';
import type {Deadline} from './deadline';
import type {Frame} from '../tab/frames';
import {takeHold} from '../tab/hold';
import {pageOf} from '../tab/page';
import type {Tab} from '../tab/tab';

export type Handler<Name extends CommandName> = (call: Call<Name>) => Promise<Result<Name>>;

const LEVELS = ['none', 'local_state', 'external', 'process'];

export class Call<Name extends CommandName = CommandName> {
  /** Its id in the ledger, once its intent has been recorded. */
  id = '';
  /** By the wall clock. */
  readonly startedAt = Date.now();
  /** One of its conditions holds a guess at a secret field's content. */
  testedSecret = false;
  /** What the timeline and the ledger are told besides the reply. */
  readonly facts: Pick<Activity, 'level' | 'origin' | 'element' | 'destination'> = {};
  /** Settles once the intent is on record. Nothing is sent before. */
  recorded: Promise<unknown> = Promise.resolve();
  /** What the user wrote with an answer. */
  note?: string;
  /** Set when the call is part of a flow's run. */
  run?: SentRunMark;
  /** Runs another request in this call's turn, with its own consent, record and reply. */
  runStep: (step: Request) => Promise<Envelope> = () =>
    Promise.reject(new Failure('INTERNAL', 'this call has no turn'));
  private hasSent = false;

  constructor(
    readonly agent: Agent,
    readonly command: Name,
    readonly args: Args<Name>,
    readonly deadline: Deadline,
    /** Missing when the command needs none, or the agent has none. */
    public ownTab?: Tab,
  ) {}

  /** False only while it is certain that no click, key or value has gone out. */
  get sent() {
    return this.hasSent;
  }

  /** Called just before something goes out. */
  markSent() {
    this.hasSent = true;
  }

  get signal() {
    return this.deadline.signal;
  }

  get tab(): Tab {
    return this.ownTab ?? this.agent.tab(this.args.tab);
  }

  page = (frame: Frame, signal = this.signal) => pageOf(this.tab, frame, signal);
  originOf = (frame: Frame) => this.tab.frames.originOf(frame);

  async authorize(proposal: Proposal) {
    const {level, origin, element, destination} = proposal;
    if (LEVELS.indexOf(level) >= LEVELS.indexOf(this.facts.level ?? 'none')) Object.assign(this.facts, {level, origin});
    if (element) this.facts.element = described(element);
    if (destination) this.facts.destination = described(destination);
    await authorize(this, proposal);
  }

  attach = () => takeHold(this.tab, this.deadline);

  /** The tab's document, once the agent may read it. */
  async document(): Promise<Frame> {
    await this.attach();
    const {tab} = this;
    for (;;) {
      const frame = tab.main;
      await this.authorize({level: 'none', origin: this.originOf(frame)});
      const obstacle = tab.obstacle();
      if (obstacle) throw obstacle;
      refuseIfPromptInPlaceOfPage(tab);
      if (frame.failed)
        throw new Failure('NOT_ACTIONABLE', `${frame.url} did not load`, {hint: 'Use reload, back or open.'});
      if (frame.alive) return frame;
    }
  }
}
