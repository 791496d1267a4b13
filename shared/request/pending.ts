/** The one owner of questions that wait for a numbered answer, so that closing can settle them all. */
export class Pending<Answer> {
  private readonly waiting = new Map<number, {resolve: (answer: Answer) => void; reject: (error: Error) => void}>();
  private last = 0;

  ask(send: (number: number) => void): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.waiting.set(++this.last, {resolve, reject});
      send(this.last);
    });
  }

  resolve(number: number, answer: Answer) {
    this.waiting.get(number)?.resolve(answer);
    this.waiting.delete(number);
  }

  reject(number: number, error: Error) {
    this.waiting.get(number)?.reject(error);
    this.waiting.delete(number);
  }

  rejectAll(error: Error) {
    for (const number of this.waiting.keys()) this.reject(number, error);
  }
}
