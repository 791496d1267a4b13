import type {Work} from '../../../shared/action/work';
import {encloses} from '../dom';
import {isAffirmed, RESTLESS} from '../hooks/channel';

const COLOURS = /color|shadow|outline|fill|stroke|background/;

/** The animations that began during a watch. */
export class NewAnimations {
  /** A script animated something other than the target, which no mutation shows. */
  wereScripted = false;
  private readonly earlier = new Set(document.getAnimations());
  private readonly roots = new Set<Document | ShadowRoot>([document]);

  /** A document does not list the animations in its shadow roots. */
  lookAround(changed: Node) {
    const root = changed.getRootNode();
    if (root instanceof ShadowRoot) this.roots.add(root);
  }

  /** `endless` may be spinners. */
  survey(target?: Element): {work: Work[]; endless: Animation[]} {
    const endless: Animation[] = [];
    const running = [...this.roots].flatMap((root) => root.getAnimations());
    const work = running.flatMap((animation): Work[] => {
      const {effect, playState} = animation;
      const {endTime, localTime} = effect?.getComputedTiming() ?? {};
      if (this.earlier.has(animation) || isAffirmed(RESTLESS, animation)) return [];
      const element = (effect instanceof KeyframeEffect && effect.target) || undefined;
      const isRipple = target && element !== target && encloses(target, element);
      const isScripted = !(animation instanceof CSSTransition || animation instanceof CSSAnimation);
      this.wereScripted ||= isScripted && !isRipple && element !== target;
      if (endTime === Infinity) endless.push(animation);
      if (isRipple || playState !== 'running' || endTime === Infinity) return [];
      // A pressed button's bounce or a fading colour shows and hides nothing, though a script may wait for its end.
      const isDecoration =
        element === target || (animation instanceof CSSTransition && COLOURS.test(animation.transitionProperty));
      const delayMs = Number(endTime);
      const timing = {delayMs, dueInMs: delayMs - Number(localTime), repeats: false};
      return [{kind: isDecoration ? 'chance' : 'animation', label: 'an animation', ...timing}];
    });
    return {work, endless};
  }
}
