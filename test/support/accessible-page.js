// Markup whose roles, names and states the mirror must give as Chrome's accessibility tree does.
const PICTURE = `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='120' height='60'/%3E`;

/** `<x-own data-own='{"role": "tab"}'>` keeps what it is given in its ElementInternals. A click ticks it. */
export const OWN_ELEMENT = `<style>x-own {display: block; min-height: 20px}</style><script>
  customElements.define('x-own', class extends HTMLElement {
    #own = this.attachInternals();
    connectedCallback() {
      Object.assign(this.#own, JSON.parse(this.dataset.own));
      this.onclick = () => log.push(this.#own.ariaChecked = String(this.#own.ariaChecked !== 'true'));
    }
  })</script>`;
export const own = (facts, content = '') => `<x-own tabindex=0 data-own='${JSON.stringify(facts)}'>${content}</x-own>`;

export const IMAGE_MAP = `<img src="${PICTURE}" usemap=#plan alt=Plan width=120 height=60>
  <map name=plan><area coords=0,0,60,60 href=#hall alt=Hall onclick="log.push('hall')">
  <area shape=circle coords=90,30,20 href=#yard alt=Yard onclick="log.push('yard')"></map>`;

export const CORPUS = {
  'native controls': `
    <label>Name <input required></label><label>Code <input readonly value=7></label><input disabled aria-label=Off>
    <label><input type=checkbox checked>On</label><label><input type=checkbox>Not on</label>
    <label><input type=checkbox id=some>Some</label><script>some.indeterminate = true</script>
    <label><input type=radio name=a checked>Post</label><label><input type=radio name=a disabled>Courier</label>
    <fieldset disabled><legend>Billing</legend><input aria-label=Street><button>Check</button></fieldset>
    <textarea aria-label=Note required></textarea><input type=search aria-label=Look><input type=tel aria-label=Phone>
    <input type=number aria-label=Age><input type=range aria-label=Volume><input type=button value=Push>
    <select aria-label=Size><option>S</select><select multiple aria-label=Tags><option>A</select>
    <select size=3 aria-label=Town disabled><option>Oslo</select><input list=towns aria-label=City><datalist id=towns></datalist>
    <progress value=1 max=4 aria-label=Upload></progress><meter value=0.5 aria-label=Disk></meter>`,
  'ARIA widgets': `
    <button aria-pressed=true>Bold</button><button aria-pressed=false>Italic</button><button aria-pressed=mixed>Under</button>
    <button aria-haspopup=menu aria-expanded=false>File</button><button aria-haspopup=dialog aria-expanded=true>Share</button>
    <button aria-haspopup=false>Plain</button><button aria-disabled=true>Wait</button>
    <div role=checkbox aria-checked=mixed tabindex=0>All</div><div role=switch aria-checked=true tabindex=0>Dark</div>
    <div role=radiogroup aria-label=Speed><div role=radio aria-checked=true>Fast</div><div role=radio aria-checked=false>Slow</div></div>
    <div role=tablist><div role=tab aria-selected=true>One</div><div role=tab aria-selected=false>Two</div></div>
    <div role=menu aria-label=Edit><div role=menuitem aria-haspopup=true>Find</div><div role=menuitem aria-disabled=true>Paste</div>
    <div role=menuitemcheckbox aria-checked=true>Wrap</div><div role=menuitemradio aria-checked=false>Small</div></div>
    <div role=listbox aria-label=Fruit><div role=option aria-selected=true>Fig</div><div role=option aria-selected=false>Plum</div></div>
    <ul role=tree aria-label=Files><li role=treeitem aria-expanded=true aria-label=src>src<ul role=group><li role=treeitem aria-selected=true>main</ul></ul>
    <div role=slider aria-valuenow=3 aria-label=Stars tabindex=0>***</div><div role=spinbutton aria-valuenow=2 aria-label=Seats tabindex=0>2</div>
    <input role=combobox aria-expanded=false aria-haspopup=listbox aria-label=Country>
    <div role=textbox contenteditable aria-label=Body aria-required=true>Text</div><input aria-label=Due aria-invalid=true>`,
  'headings and regions': `
    <h1>One</h1><h2>Two <small>and a half</small></h2><h4>Four</h4><h6>Six</h6>
    <div role=heading aria-level=3>Three</div><div role=heading>Default</div><h2 aria-level=5>Moved</h2>
    <header><p>Top</p><p>Bar</p></header><nav aria-label=Site><a href=/a>Home</a></nav><aside aria-label=Tips><a href=/t>Tip</a></aside>
    <main><section aria-labelledby=news><h3 id=news>News</h3></section><article aria-label=Story><header>By Ann</header><p>Text</article>
    <form aria-label=Join><button>Join now</button></form><search aria-label=Shop><button>Go</button></search>
    <table><caption>Prices</caption><tr><th>A<th>B<tr><td>1<td>2</table><div role=toolbar aria-label=Tools><button>Cut</button></div></main>`,
  names: `
    <button><img title=Print src="${PICTURE}" width=9></button><button><img alt="" src="${PICTURE}" width=9>Save</button>
    <a href=/a><span aria-label=Basket>B</span> (2)</a><a href=/b><b>Bold</b><i>Italic</i></a><a href=/c>First<br>Second</a>
    <span id=verb>Delete</span><span id=noun>report</span><button aria-labelledby="verb noun">x</button>
    <button id=self aria-labelledby="self noun">Open</button><button aria-labelledby=missing>Fallback</button>
    <button aria-label=" ">Blank label</button><button style="font-size: 0; width: 20px; height: 20px">No size</button>
    <button style="width: 20px; height: 20px"><span style="font-size: 0">Shrunk</span></button>
    <style>.next::after {content: "Next"} .must::after {content: " *"}</style><button class=next></button>
    <label class=must for=mail>Email</label><input id=mail><img src="${PICTURE}" alt=Chart><img src="${PICTURE}" title=Map>
    <span role=img aria-label=Smile>:)</span><button role=presentation>Still a button</button><a href=/d role=button>Act</a>
    <a href=/e><span style="display: inline-block">Twelve</span><span style="display: inline-block">items</span></a>`,
  'what the page cannot tell, or has no box': `${OWN_ELEMENT}
    ${own({role: 'checkbox', ariaLabel: 'Newsletter', ariaChecked: 'true'})}${own({role: 'switch', ariaChecked: 'false'}, 'Alerts')}
    ${own({role: 'button', ariaPressed: 'true', ariaDisabled: 'true'}, 'Mute')}${own({role: 'heading', ariaLevel: '3'}, 'Offers')}
    ${own({role: 'button', ariaHasPopup: 'menu', ariaExpanded: 'false'}, 'More')}${own({role: 'slider', ariaLabel: 'Heat', ariaValueNow: '4'})}
    ${IMAGE_MAP}<map name=unused><area href=#none alt=Unused></map>
    <canvas width=50 height=50><button>Play</button><label><input type=checkbox checked>Grid</label><button hidden>Never</button></canvas>
    <object data=/missing.png type=image/png><h2>The plan did not load</h2></object>
    <object data="${PICTURE}" type=image/svg+xml><a href=/never>Not shown</a></object>`,
};
