import {howToMend} from '../../../shared/ledger/claims';

export function Unreadable({excluded, folder}: {excluded: string[]; folder: string}) {
  if (!excluded.length) return null;
  return (
    <div class="notice warn">
      <p>These records cannot be read, so an action, a claim or a failed check may be missing.</p>
      <ul class="lines">
        {excluded.map((name) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
      <p>{howToMend(folder)}</p>
    </div>
  );
}
