# Copy into .gitlab-ci.yml. OWNER is whoever hosts podfit for you, and vX.Y.Z one of its releases.
podfit:
  image: buildpack-deps:stable-scm
  variables:
    PODFIT_RELEASE: https://github.com/OWNER/podfit/releases/download/vX.Y.Z
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # GitLab shows a merge request's findings against those of the default branch.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - work=$(mktemp -d)
    - curl -fsSL "$PODFIT_RELEASE/podfit-$(uname -m)-unknown-linux-musl.tar.gz" | tar -xz -C "$work"
    - export PATH="$work:$PATH"
    # A hidden name, so that podfit does not take its own report for input.
    - podfit . --output gitlab --fail-on never >.podfit-quality.json
    - |
      base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
      if [ -n "$base" ]; then
        git fetch --quiet --depth=1 origin "$base"
        git worktree add --quiet --detach "$work/before" "$base"
        podfit . --before "$work/before" --only-new
      fi
  artifacts:
    when: always
    reports:
      codequality: .podfit-quality.json
