// What the worker asks of this document about secrets.
import type {Box} from '../../../shared/commands/results';
import {Describer} from '../describe';
import {isOnScreen} from '../dom';
import {elementOf} from '../handles';
import {observer} from '../observer';
import {checkConcealed} from '../read/conceal';
import {detailsOf} from '../read/details';
import {asksForSecret, secrets} from '../secrets';
import {learnAhead} from './learn';
import {allText, elementsWithSecrets, stepByStep, type Covering} from './on-show';

/** Text may spill out of its element's box. */
function boxesOf(element: Element): DOMRect[] {
  const content = new Range();
  content.selectNodeContents(element);
  return [(element.closest('select') ?? element).getBoundingClientRect(), content.getBoundingClientRect()];
}

export const guardingSecrets = {
  allText: () => stepByStep(allText()),
  checkConcealed,

  /** Where secrets are on screen. It leaves the page and the mirror as they are, so no verdict can notice it. */
  async secretBoxes(covering: Covering): Promise<Box[]> {
    const elements = await stepByStep(elementsWithSecrets(covering));
    const boxes = elements.flatMap(boxesOf).filter(isOnScreen);
    return boxes.map(({x, y, width, height}) => ({x, y, width, height}));
  },

  /** An element's details, for comparing with the text that a condition asks for. */
  detailsToCompare(handle: number, asked: string) {
    observer().sync();
    return secrets.comparing(asked, () => detailsOf(elementOf(handle)));
  },

  asksForSecret(handle: number) {
    const element = elementOf(handle);
    return asksForSecret(element, new Describer().summarise(element).name);
  },

  /** Called before a stored secret is filled in, so that it is not taken for one that the agent knows. */
  expectStoredSecret: (value: string) => learnAhead(observer().sync(), value, {fromAgent: false}),
};
