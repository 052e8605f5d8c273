name: podfit
description: Review what a pull request does to Kubernetes requests, quotas and rollouts, and fail on the findings that it brings in
branding: { icon: cpu, color: blue }

inputs:
  paths:
    description: Files and folders to check, one a line, from the top of the repository
    default: .
  args:
    description: More flags for podfit, split at white space, such as --fail-on warning
    default: ""
  only-new:
    description: Fail only on findings that the change brings in
    default: "true"
  before:
    description: A folder that holds the older version of the repository. By default, the commit that the change builds on.
    default: ""
  comment:
    description: Keep the review in one comment on the pull request
    default: "true"
  name:
    description: Tells this comment from others, where a pull request is checked several times. By default, the paths.
    default: ""
  token:
    description: "A token for the comment, with pull-requests: write"
    default: ${{ github.token }}
  binary:
    description: A podfit to run. By default, that of the release that the Action is used at, or else one built from its source.
    default: ""

runs:
  using: node24
  main: scripts/action/main.js
