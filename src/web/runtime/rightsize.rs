//! Requests and limits that suit the measurements, and how to get measurements.

use yew::prelude::*;

use crate::web::answer::{Answer, draw};
use crate::web::bridge::use_answer;
use crate::web::ui::{Code, Fold};

const KUBECTL: &str = "\
for i in $(seq 10); do kubectl top pods --containers; sleep 60; done
kubectl get verticalpodautoscalers -o yaml
";

const PROMETHEUS: &str = r#"for query in \
  'max by (namespace, pod, container) (rate(container_cpu_usage_seconds_total{namespace="default", container!=""}[5m]))' \
  'max by (namespace, pod, container) (max_over_time(container_memory_working_set_bytes{namespace="default", container!=""}[5m]))'
do
  echo ---; now=$(date +%s)
  curl -s "$PROMETHEUS/api/v1/query_range" --data-urlencode "query=$query" -d start=$((now - 604800)) -d end=$now -d step=5m; echo
done
"#;

#[component]
pub fn RightSizing(answer: &Answer) -> Html {
    let (language, present) = (answer.language, answer.present());
    let asked = use_answer(&answer.analysed, &present.right_size());
    let sizes = present.right_sizing(asked.as_deref().and_then(Option::as_ref));
    let (margin, guaranteed) = present.right_sizing_controls();
    let fix = sizes.as_ref().and_then(|sizes| sizes.fix.as_ref());
    html! {
        <section class="stack" aria-label={language.rightsize_title().to_string()}>
            <h2>{language.rightsize_title()}</h2>
            <div class="row">
                {draw::input(answer, &margin)}
                {draw::switch(answer, &guaranteed)}
                if let Some(fix) = fix {
                    {draw::fix(answer, fix)}
                }
            </div>
            if let Some(sizes) = &sizes {
                <p role="status">{&sizes.summary}</p>
                {draw::table(answer, &sizes.table, "sizing")}
                {draw::notes(sizes.rest.as_slice())}
                for caveat in &sizes.caveats {
                    <p class="verdict" data-tone="warning">{caveat}</p>
                }
            }
            <Fold title={language.rightsize_how()}><Sources ..answer.clone() /></Fold>
        </section>
    }
}

/// The commands that print measurements.
#[component]
pub fn Sources(answer: &Answer) -> Html {
    let language = answer.language;
    html! {
        <>
            <p>{language.rightsize_paste()}</p>
            <Code {language} title={language.rightsize_kubectl()} text={KUBECTL} />
            <Code {language} title={language.rightsize_prometheus()} text={PROMETHEUS} />
        </>
    }
}
