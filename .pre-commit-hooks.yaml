# Hooks for pre-commit (https://pre-commit.com). See docs/ci.md.
# They read whole folders, not the staged files alone: a patch means nothing without its base, nor a Deployment without its quota.
- id: podfit
  name: podfit
  description: Check Kubernetes requests, quotas and rollouts. pre-commit builds podfit once.
  language: rust
  entry: podfit
  args: [.]
  files: &inputs (?i)(\.(ya?ml|json|tpl|tgz|env|helmignore)|(^|/)Kustomization)$
  pass_filenames: false

- id: podfit-system
  name: podfit
  description: The same, with the podfit that is on PATH.
  language: system
  entry: podfit
  args: [.]
  files: *inputs
  pass_filenames: false
