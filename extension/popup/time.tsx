// Times and dates, written without Intl, whose first use is slow enough to see.

const twoDigits = (number: number) => `${number}`.padStart(2, '0');
const minuteWords = (date: Date) => `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
const isSameDay = (one: Date, other: Date) => one.toDateString() === other.toDateString();

/** Such as `31 Jan 2027`. */
export const dateWords = (date: Date) => `${date.getDate()} ${date.toDateString().slice(4, 7)} ${date.getFullYear()}`;

/** Today's are given without the date. */
export function Time({at, withoutDate}: {at: number; withoutDate?: boolean}) {
  const date = new Date(at);
  const clock = `${minuteWords(date)}:${twoDigits(date.getSeconds())}`;
  const whole = `${dateWords(date)}, ${clock}`;
  return (
    <time dateTime={date.toJSON()} title={whole}>
      {withoutDate || isSameDay(date, new Date()) ? clock : whole}
    </time>
  );
}

/** Such as `Today, 09:30–09:42`. */
export function Period({from, to}: {from: number; to: number}) {
  const [start, end] = [new Date(from), new Date(to)];
  const withDay = (date: Date) => `${isSameDay(date, new Date()) ? 'Today' : dateWords(date)}, ${minuteWords(date)}`;
  if (!isSameDay(start, end)) return <>{`${withDay(start)} – ${withDay(end)}`}</>;
  return <>{minuteWords(start) === minuteWords(end) ? withDay(start) : `${withDay(start)}–${minuteWords(end)}`}</>;
}
