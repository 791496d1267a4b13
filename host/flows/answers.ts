// Holds a step's answer to the one that the app gave when the flow was saved.
import type {Report} from '../../shared/action/report';
import {ANYTHING, messagesIn, pageAnswer, signsIn} from '../../shared/flows/answer';
import {quoteAll} from '../../shared/flows/compare';
import type {Step} from '../../shared/flows/flow';
import {pathOf} from '../../shared/flows/seen';
import {fill} from '../../shared/flows/template';
import {compareAnswers} from '../../shared/flows/words';
import {quote} from '../../shared/text';
import {differs, type Looker} from './looking';

const HINT = 'If that answer is right too, put * for the words that vary in the step\'s "seen".';

/** A page may spell a value in its own way, so a value is left out of the comparison wherever it stands. */
const withoutPlaces = (template: string) => fill(template, () => ' ');

export class AnswerCheck {
  /** `template` is the step before its parameters are filled in, and `step` is after. */
  constructor(
    private readonly template: Step,
    private readonly step: Step,
    private readonly ownValues: string[],
    private readonly looker: Looker,
  ) {}

  /** Returns what the app said, and throws if that is not what the flow saw. */
  async of(report: Report): Promise<string[]> {
    const expected = this.template.seen?.answer;
    const changes = report.reason === 'document_replaced' ? [] : (report.changes ?? []);
    const messages = messagesIn(changes);
    const said = messages.length
      ? [...messages, ...signsIn(changes).filter((sign) => this.isExpected(sign))]
      : signsIn(changes);
    if (expected) {
      const {extra} = this.compare(messages);
      if (extra.length) throw this.otherAnswer(extra);
      if (this.lacksOwnRow(expected, changes)) throw this.otherAnswer([]);
      if (this.compare(said).missing.length) said.push(...(await this.looker.patiently(() => this.findInPage(said))));
    }
    this.checkPath(report.url);
    return said.filter((message) => this.isExpected(message));
  }

  private compare(said: string[], expected = this.template.seen?.answer ?? []) {
    return compareAnswers(expected.map(withoutPlaces), said, this.ownValues);
  }

  /** An answer of nothing but the row's own values has no words to compare, but it must still come. */
  private lacksOwnRow(expected: string[], changes: string[]): boolean {
    const isOnlyValues = expected.length > 0 && !expected.includes(ANYTHING) && !this.compare([]).missing.length;
    return isOnlyValues && !changes.some((line) => /^[+~] (?!@e\d+ (textbox|searchbox|combobox))/.test(line));
  }

  private isExpected(message: string): boolean {
    const expected = this.template.seen?.answer ?? [];
    return !this.compare(
      [message],
      expected.filter((line) => line !== ANYTHING),
    ).extra.length;
  }

  /** The answer may be on a new page, or may have come after the action's report. */
  private async findInPage(said: string[]): Promise<string[]> {
    const lines = await this.looker.pageLines();
    // A sign is not looked for, since an earlier record's row would pass for this one's.
    const shown = messagesIn(lines);
    if (this.compare([...said, ...shown]).missing.length)
      throw this.otherAnswer(said.length ? said : (pageAnswer(lines) ?? []));
    return shown.filter((message) => !said.includes(message));
  }

  private otherAnswer(said: string[]) {
    const inWords = (lines: string[]) => quoteAll(lines.filter((line) => line !== ANYTHING).slice(0, 4)) || 'nothing';
    const why = `the app answered ${inWords(said)}, where the flow saw ${inWords(this.step.seen?.answer ?? [])}`;
    return differs(why, undefined, HINT);
  }

  private checkPath(url?: string) {
    const expected = this.template.seen?.path;
    const path = url && pathOf(url);
    if (!expected || !path) return;
    const {missing, extra} = this.compare([path], [expected]);
    if (!missing.length && !extra.length) return;
    throw differs(`it led to ${quote(path)}, where the flow saw ${quote(this.step.seen?.path ?? '')}`, undefined, HINT);
  }
}
