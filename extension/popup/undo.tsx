// The line at the foot of the popup that says what was just removed, and takes it back.
import {useEffect, useState} from 'preact/hooks';
import {UNDO_MS} from '../../shared/popup/undo';
import {reportFailure} from './worker';

interface Offer {
  done: string;
  undo: () => Promise<unknown>;
}

let show: ((offer?: Offer) => void) | undefined;

/** `done` is a sentence, such as "Forgot bank.test." A new offer replaces the last. */
export const offerUndo = (done: string, undo: Offer['undo']) => show?.({done, undo});

export function UndoBar() {
  const [offer, setOffer] = useState<Offer>();
  show = setOffer;
  useEffect(() => {
    const timer = setTimeout(() => setOffer(undefined), UNDO_MS);
    return () => clearTimeout(timer);
  }, [offer]);
  const undo = ({undo: run}: Offer) => {
    setOffer(undefined);
    reportFailure(run());
  };
  return (
    <div class="undo" aria-live="polite">
      {offer && (
        <div class="spread">
          <span>{offer.done}</span>
          <button onClick={() => undo(offer)}>Undo</button>
        </div>
      )}
    </div>
  );
}
