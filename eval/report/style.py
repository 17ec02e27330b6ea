"""The report's style sheet: light and dark, wide and narrow."""

STYLE = """
:root { color-scheme: light dark; --paper: #fff; --ink: #1b2129; --soft: #59636f; --rule: #e1e5ea; --panel: #f3f5f8;
  --first: #1c62b9; --second: #b45309; --ahead: 40 120 220; --behind: 230 120 20 }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #14181d; --ink: #e7ebf0; --soft: #a6b0bc; --rule: #2d343d; --panel: #1d232a;
    --first: #74b0f7; --second: #f3ad5c }
}
* { box-sizing: border-box }
body { margin: 0; background: var(--paper); color: var(--ink); font: 15px/1.45 system-ui, sans-serif }
main { max-width: 60rem; margin: auto; padding: 2.5rem 1.25rem 4rem }
article + article { margin-top: 4rem; padding-top: 2.5rem; border-top: 3px solid var(--ink) }
h1 { margin: 0; font-size: 2rem; line-height: 1.2; overflow-wrap: anywhere }
h2 { margin: 2.5rem 0 .15rem; font-size: 1.2rem }
a { color: var(--first) }
code { font: .85em ui-monospace, monospace }
small { display: block; color: var(--soft); font-size: .78rem; font-weight: 400 }
summary { color: var(--soft); font-size: .85rem; cursor: pointer }
details table { width: auto; min-width: 16rem }
.kicker { margin: 0 0 .2rem; color: var(--soft); font-size: .78rem; letter-spacing: .08em; text-transform: uppercase }
.guide { margin: 0 0 .9rem; color: var(--soft) }
.note { margin: .6rem 0; color: var(--soft); font-size: .85rem }
.figures { display: flex; flex-wrap: wrap; gap: .5rem; margin: 1.2rem 0 0; padding: 0; list-style: none }
.figures li { flex: 1 0 6.5rem; padding: .6rem .8rem; border-radius: 6px; background: var(--panel);
  color: var(--soft); font-size: .85rem }
.figures b { display: block; color: var(--ink); font-size: 1.3rem }

.scroll { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
tr { border-bottom: 1px solid var(--rule); break-inside: avoid }
th, td { padding: .35rem .6rem; text-align: right }
td { white-space: nowrap }
thead th { color: var(--soft); font-size: .8rem; vertical-align: bottom }
tr > :first-child { min-width: 7rem; max-width: 16rem; padding-left: 0; text-align: left; overflow-wrap: anywhere }
tbody th { font-weight: 600 }
.words, .facts td { text-align: left; white-space: normal; overflow-wrap: anywhere }
.facts th { width: 25%; vertical-align: top }
.summary thead th { min-width: 7rem; overflow-wrap: anywhere }
.option { display: inline-block; margin: .1rem .3rem .1rem 0; padding: .1rem .4rem; border-radius: 4px;
  background: var(--panel) }
.matrix tr > :not(:first-child), .habits tr > :not(:first-child) { text-align: center }
.matrix tr > :first-child, .habits tr > :first-child { position: sticky; left: 0; background: var(--paper) }
.matrix b { color: var(--soft); font-weight: 400 }
.matrix small { color: inherit }
.matrix thead th { white-space: nowrap }
.dense { font-size: .78rem }
.dense td, .dense th { padding: .25rem .35rem }
.dense tr > :first-child { min-width: 10rem }
.bar { display: block; width: 4.5rem; height: 4px; margin: .2rem auto; background: var(--rule) }
.bar span { display: block; height: 100%; background: var(--first) }

svg { display: block; overflow: visible }
.plot > svg, .histogram { width: 100% }
svg text { fill: var(--soft); font-size: 12px; font-weight: 400 }
.plot { width: 46%; padding: 0 0 0 1rem }
.grid { stroke: var(--rule) }
.axis { stroke: var(--soft) }
.reference { stroke: var(--soft); stroke-width: 1.5; stroke-dasharray: 4 3 }
.first { stroke: var(--first); fill: var(--first); stroke-width: 2 }
.second { stroke: var(--second); fill: var(--paper); stroke-width: 2 }
.plot path { fill: none }
.histogram rect { fill: var(--first); stroke: var(--paper); stroke-width: .5 }
.key { display: inline-block; width: 10px; height: 10px; margin-right: .35rem; border: 5px solid var(--first);
  border-radius: 50% }
.key.hollow { border: 2px solid var(--second) }

@media (max-width: 640px) {
  main { padding: 1.5rem .9rem 3rem }
  h1 { font-size: 1.55rem }
  .plotted, .plotted thead, .plotted tbody { display: block }
  .plotted tr { display: flex; flex-wrap: wrap; align-items: center }
  .plotted tr > * { flex: 0 0 31%; padding-right: 0; padding-left: 0 }
  .plotted tr > :first-child { flex: 1 0 0; min-width: 0; max-width: none }
  .plotted tr > .plot { flex-basis: 100% }
  .plotted small { font-size: .7rem }
  .matrix { font-size: .78rem }
  .matrix td, .matrix th { padding: .3rem .2rem }
  .matrix small, .matrix thead th { font-size: .7rem; white-space: normal }
  .matrix tr > :first-child { min-width: 6rem }
}
@media print { .scroll { overflow: visible } h2, .guide { break-after: avoid } }
"""
