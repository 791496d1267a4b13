/** The page on which the flows in fixtures/v1/flows were saved. Of its three Order buttons, the third is the right one. */
export const v1Shop = (order = 'Order') => `<!doctype html><nav aria-label=Top><button>Order</button></nav>
  <form aria-label=Basket onsubmit="event.preventDefault(); send(event.submitter.value)">
    <label>Item <input id=item></label><button value=sample>${order}</button><button value=whole>${order}</button>
  </form><p id=said></p>
  <script>async function send(kind) {
    await fetch('/order', {method: 'POST', body: item.value + ' ' + kind});
    said.textContent = 'Ordered ' + item.value;
  }</script>`;
