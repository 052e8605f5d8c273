kind: NeverRendered
