// Finds a step's tab and targets by looking, so that the step can then act by ref.
import type {Match} from '../../shared/action/report';
import type {FlowTarget, Step} from '../../shared/flows/flow';
import {chosenByNth, fitting, isSame, namesakesOf, targetInWords} from '../../shared/flows/targets';
import {siteOf} from '../../shared/ledger/terms';
import {Failure} from '../../shared/request/failure';
import {quote} from '../../shared/text';
import {differs, type Looker} from './looking';

/** Names come clipped, and a clipped name is found by its start. */
const selectorFor = (role: string, name?: string) => (name ? `${role} ${quote(name.slice(0, 140))}` : `role:${role}`);

export class Aim {
  constructor(
    private readonly step: Step,
    private readonly looker: Looker,
    /** That of the flow's format. */
    private readonly version: number,
  ) {}

  /** Points the looker at the step's tab. `known` is the one that earlier steps used. */
  async findTab(known?: number) {
    const {command, site, tab: number = 1} = this.step;
    const {tabs} = await this.looker.ask('tabs');
    const tab = tabs.find(({id}) => id === known) ?? tabs.find(({current}) => current && number === 1);
    this.looker.tab = tab?.id;
    if (command === 'open') return;
    if (!tab)
      throw new Failure('NOT_FOUND', 'its tab is not open', {hint: 'Open the page as the earlier steps left it.'});
    const found = siteOf(tab.url) ?? tab.url;
    if (site !== undefined && command !== 'close' && found !== siteOf(site))
      throw differs(`the tab is at ${quote(found)}, not at ${quote(site)}`);
  }

  /** The elements that are the target, of which there should be one, and all that were looked at. */
  async candidates(target: FlowTarget): Promise<{fits: Match[]; matches: Match[]}> {
    const {role, name, css, nth} = target;
    const atPosition = () => (css ? this.looker.find(`css:${css}`) : Promise.resolve([]));
    // What a reading is after has no name to go by: its text is the value.
    if (this.step.command === 'get' && css && !name) {
      const matches = await atPosition();
      return {
        fits: await this.inRow(
          target,
          matches.filter((match) => match.role === role),
        ),
        matches,
      };
    }

    const selector = selectorFor(role, name);
    let matches = await this.looker.find(selector);
    const mayBeHidden = /^(upload|check)$/.test(this.step.command);
    if (mayBeHidden && !matches.length) matches = await this.looker.findHidden(selector);
    // A search by name does not find every element by the name that it is described with.
    if (!namesakesOf(target, matches).length) matches = [...matches, ...namesakesOf(target, await atPosition())];

    const fits = chosenByNth(target, await this.inRow(target, fitting(target, matches)), matches, this.version);
    if (fits.length < 2 || nth) return {fits, matches};
    const refs = new Set((await atPosition()).map(({ref}) => ref));
    const placed = fits.filter(({ref}) => refs.has(ref));
    return {fits: placed.length === 1 ? placed : fits, matches};
  }

  async refOf(target: FlowTarget): Promise<string> {
    const {fits, matches} = await this.candidates(target);
    const [only] = fits;
    if (!only)
      throw differs(`there is no ${targetInWords(target)}`, matches.length ? {near_misses: matches.slice(0, 5)} : {});
    if (fits.length === 1) return only.ref;

    const counted = this.version === 1 ? namesakesOf(target, matches) : fits;
    const numbers = fits.slice(0, 10).map((match) => counted.indexOf(match) + 1);
    throw new Failure('AMBIGUOUS', `${fits.length} elements are ${targetInWords(target)}`, {
      hint: `Say which with "nth" in the step's target: ${numbers.join(' or ')}${fits.length > 10 ? ', and so on' : ''}.`,
    });
  }

  async checkFocus(target: FlowTarget) {
    const {looker} = this;
    const ref = await this.refOf(target);
    if (await looker.holds({target: ref, state: 'focused'})) return;
    // An editor keeps the focus in a field of its own.
    if (await looker.holds({target: 'css::focus', within: ref})) return;
    throw differs(`${targetInWords(target)} does not have the focus`);
  }

  private async inRow({cell}: FlowTarget, matches: Match[]): Promise<Match[]> {
    if (cell === undefined || !matches.length) return matches;
    const cells = (await this.looker.find(selectorFor('text', cell))).filter(({name}) => isSame(cell, name));
    const rows = new Set(cells.map(({context}) => context));
    return matches.filter(({context}) => context && rows.has(context));
  }
}
