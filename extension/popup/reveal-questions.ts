// Questions are at the top of the page, and the user may have scrolled far from there.
import {useLayoutEffect, useRef} from 'preact/hooks';
import type {Question} from '../../shared/consent/question';

const cards = () => [...document.querySelectorAll('.queue article')];

function isOnScreen(card: Element): boolean {
  const {top, bottom} = card.getBoundingClientRect();
  const headerBottom = document.querySelector('header')?.getBoundingClientRect().bottom ?? 0;
  return bottom > headerBottom + 40 && top < innerHeight - 40;
}

/** Goes to the first question that is not on screen. */
export function showQuestions() {
  const all = cards();
  (all.find((card) => !isOnScreen(card)) ?? all[0])?.scrollIntoView({block: 'nearest'});
}

/** Scrolls to a new question, unless the user is looking at an earlier one. The header then counts it. */
export function useRevealedQuestions(questions: Question[]) {
  const seen = useRef(new Set<string>());
  useLayoutEffect(() => {
    const hasNew = questions.some(({id}) => !seen.current.has(id));
    seen.current = new Set(questions.map(({id}) => id));
    if (hasNew && !cards().some(isOnScreen)) showQuestions();
  }, [questions]);
}
