"""The `warlord` level: it tries other orders than `veteran`'s on imagined battles, and keeps the best.

`picture` sets down what a side knows, `imagining` makes battles of that, `options` lists what to try,
`reckoning` says how each trial ended, and `search` shares out the trials. `resolve` keeps to the result.
"""
