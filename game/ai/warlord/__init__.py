"""The `warlord` level: it tries alternatives to `veteran`'s orders in rollouts, and keeps the best.

`observation` records what a side knows, `rollout` simulates battles from that, `options` lists what to try,
`evaluation` scores each trial, and `search` shares out the trials. `keep_plan` follows the result.
"""
