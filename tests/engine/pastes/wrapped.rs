use super::*;

const SERVICE: &str =
    "apiVersion: v1\nkind: Service\nmetadata:\n  name: api\nspec:\n  ports: [{port: 80}]\n";

fn wrappings(manifest: &str) -> Vec<String> {
    let both = format!("{SERVICE}---\n{manifest}");
    let list = format!(
        "apiVersion: v1\nitems:\n-\n{}kind: List\nmetadata:\n  resourceVersion: \"\"\n",
        prefixed("  ", manifest)
    );
    let json =
        serde_json::to_string_pretty(&serde_yaml::from_str::<Value>(&list).unwrap()).unwrap();
    let release = "NAME: shop\nLAST DEPLOYED: Thu Jan  1 10:00:00 2026\nNAMESPACE: default\nSTATUS: pending-install\nREVISION: 1";
    let notes =
        "NOTES:\n1. Get the URL: http://shop\nFor example:\n  resources:\n    requests: {cpu: 9}\n";
    vec![
        format!(
            "# Our service\n\nSee below, it's **slow**:\n\n```yaml\n{both}```\n\n- tried this\n- and: that\n\nThanks!"
        ),
        format!(
            "---\ntitle: Notes\n---\nSome text here.\n\n---\n\n~~~\n{manifest}~~~\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"
        ),
        format!(
            "1. Apply it:\n\n   ```yaml title=\"api.yaml\"\n{}   ```\n2. Wait.",
            prefixed("   ", &both)
        ),
        format!("My manifest:\n\n{}\nAny idea why?", prefixed("    ", &both)),
        format!("Config:\n{manifest}Thanks"),
        format!("A heading\n---------\n{manifest}"),
        format!("Config:\n{}", prefixed("  ", manifest)),
        format!("api.yaml:\n{manifest}"),
        format!("hi all, is this one ok?\n{manifest}\nit keeps failing for me\n"),
        format!("```{}```", manifest.trim_end()),
        format!(
            "```bash\nkubectl apply -f api.yaml\n```\n```yaml\n{manifest}```\n```ini\n[a]\nb: c: d\n```"
        ),
        prefixed("> ", &format!("```\n{both}```")),
        prefixed("  ", &both),
        prefixed("      ", manifest).trim().to_owned(),
        prefixed("2026-01-01T10:00:00.1234567Z ", &both),
        manifest
            .lines()
            .zip(1..)
            .map(|(line, number)| format!("{number:6}\t{line}\n"))
            .collect(),
        format!(
            "cat <<EOF | kubectl apply -f -\n{both}EOF\nservice/api created\ndeployment.apps/api created\n"
        ),
        format!("kubectl apply -n default -f - <<'eof'\n{manifest}eof\n"),
        format!("#!/bin/sh\nset -e\ncat > api.yaml << YAML\n{manifest}YAML\necho done\n"),
        format!(
            "$ kubectl apply -f - <<EOF\n{}",
            prefixed("> ", &format!("{both}EOF"))
        ),
        format!(
            "me@box:~/shop$ cat svc.yaml\n{SERVICE}me@box:~/shop$ cat api.yaml\n{manifest}me@box:~/shop$ "
        ),
        format!("[root@box ~]# kubectl get deploy -o yaml\n{list}[root@box ~]# "),
        format!("$ kubectl get deploy -o json\n{json}\n$ "),
        format!("{list}$ "),
        format!("{json}\n➜  shop git:(main) ✗ "),
        format!("PS C:\\shop> kubectl get deploy api -o yaml\n{manifest}PS C:\\shop>")
            .replace('\n', "\r\n"),
        format!(
            "❯ k get deploy api -oyaml\nWarning: this is deprecated\n{manifest}\n~/shop on main\n❯"
        ),
        format!(
            "{release}\nTEST SUITE: None\nHOOKS:\nMANIFEST:\n---\n# Source: shop/a.yaml\n{both}\n{notes}"
        ),
        format!(
            "install.go:224: [debug] CHART PATH: /shop\n\n{release}\nUSER-SUPPLIED VALUES:\n{{}}\n\nCOMPUTED VALUES:\nreplicaCount: 3\n\
             resources:\n  requests: {{cpu: 9}}\n\nHOOKS:\n---\n{SERVICE}MANIFEST:\n---\n{manifest}\n{notes}"
        ),
        format!(
            "Release \"shop\" has been upgraded. Happy Helming!\n{release}\nMANIFEST:\n---\n{manifest}"
        ),
        format!("Pulled: example.invalid/shop:1\nDigest: sha256:0a\n---\n{manifest}"),
        manifest.replace(' ', "\u{a0}"),
        manifest.replace("  ", "\u{a0} "),
        manifest.replace("  ", " \u{a0}"),
        manifest.replace("kind", "\u{200b}kind"),
        manifest.replace("name:", "\u{1b}[36mname\u{1b}[0m:"),
    ]
}

#[test]
fn a_wrapped_manifest_counts_as_the_bare_one() {
    check(wrappings(API).into_iter().map(|text| (text, THREE_PODS)));
}

#[test]
fn findings_and_fixes_point_into_the_text_as_given() {
    for text in wrappings(&API.replace("128Mi", "128m")) {
        let line = 1 + text[..text.find("128m").unwrap()].matches('\n').count();
        assert_eq!(
            findings(&report(&text), "memory-millibytes")[0]["line"],
            line,
            "{text}"
        );
        assert_eq!(
            fixed(&text, "memory-millibytes"),
            text.replace("128m", "128Mi")
        );
    }
}

#[test]
fn a_broken_manifest_stays_an_error_however_it_is_wrapped() {
    let unread = |line| format!("at least 0 pods, 0 0, up to 0 0; syntax at {line}");
    assert_eq!(
        outline(&format!(
            "Look:\n```\n{}```",
            API.replace("  replicas", "    replicas")
        )),
        unread(9)
    );
    assert!(
        outline(&format!("$ cat a\n{}", API.replacen("spec:", "spec", 1)))
            .starts_with("at least 0 pods")
    );
    assert_eq!(outline("Dear all, here is no manifest.\n"), unread(1));
}

#[test]
fn a_stray_line_inside_a_manifest_is_an_error_and_no_second_workload() {
    for (at, _) in API.trim_end().match_indices('\n').skip(1) {
        for stray in [
            "TODO fix this later",
            "=======",
            "oops",
            "Some words\nand some more",
        ] {
            let text = format!("{}\n{stray}{}", &API[..at], &API[at..]);
            assert!(
                outline(&text).starts_with("at least 0 pods, 0 0, up to 0 0; syntax"),
                "{text}"
            );
        }
    }
}

#[test]
fn tabs_are_named_and_mended() {
    let four_wide: String = API
        .lines()
        .map(|line| " ".repeat(line.len() - line.trim_start().len()) + line + "\n")
        .collect();
    let four_wide = four_wide.replace("- name", "-   name");
    let one_line = four_wide.replace("    replicas", "\treplicas");
    for text in [
        API.replace("  ", "\t"),
        API.replace("        ", "\t"),
        one_line,
        format!("```\n{}```", API.replace("  ", "\t")),
    ] {
        assert!(
            findings(&report(&text), "syntax")[0]["message"]
                .as_str()
                .unwrap()
                .contains("tab"),
            "{text}"
        );
        assert_eq!(outline(&fixed(&text, "syntax")), THREE_PODS, "{text}");
    }
}

#[test]
fn curly_quotes_are_named_and_mended() {
    let json = serde_json::to_string_pretty(&serde_yaml::from_str::<Value>(API).unwrap()).unwrap();
    let curled = |text: &str| {
        text.split('"')
            .zip(["“", "”"].iter().cycle())
            .map(|(part, quote)| [part, quote].concat())
            .collect::<String>()
    };
    let json = curled(&json).trim_end_matches('“').to_owned();
    for text in [
        json,
        API.replace("Deployment", "“Deployment”"),
        API.replace("app:1", "\"app:1”"),
    ] {
        assert!(
            findings(&report(&text), "syntax")[0]["message"]
                .as_str()
                .unwrap()
                .contains("curly"),
            "{text}"
        );
        assert_eq!(outline(&fixed(&text, "syntax")), THREE_PODS, "{text}");
    }
}

#[test]
fn the_report_says_what_the_input_was_taken_for() {
    let forms = |text: &str| each(&report(text)["input"]["forms"], "form");
    assert_eq!(
        forms(&format!("```\n{}```", API.replace(' ', "\u{a0}"))),
        ["oddSpaces", "wrapped"]
    );
    assert!(forms(API).is_empty());
}
