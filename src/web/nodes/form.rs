//! The short form for pools.

use yew::{Callback, Html};

use crate::engine::kube::nodes::{INSTANCE_TYPES, InstanceType, Provider};
use crate::engine::model::{Pool, PoolField};
use crate::engine::report::nodes::ClusterReport;
use crate::engine::rules::pool_fault;
use crate::text::{Language, Phrase, Style};
use crate::web::answer::Answer;
use crate::web::ui::{self, Content, Input, Tag, Tone, el};

/// One pool's fields, and where a changed pool goes.
#[derive(Clone)]
pub struct Form {
    pub say: Language,
    pub pool: Pool,
    pub onchange: Callback<Pool>,
}

pub fn pools(answer: &Answer) -> Html {
    let described = answer
        .settings
        .pools
        .iter()
        .enumerate()
        .filter(|(_, pool)| !pool.is_price_tag());
    let form = |(at, pool): (usize, &Pool)| {
        let onchange = answer.change(move |settings, pool| {
            settings
                .pools
                .get_mut(at)
                .into_iter()
                .zip([pool])
                .for_each(|(old, new)| *old = new)
        });
        let remove = answer.change(move |settings, ()| {
            drop((at < settings.pools.len()).then(|| settings.pools.remove(at)))
        });
        Form {
            say: answer.language,
            pool: pool.clone(),
            onchange,
        }
        .whole(remove)
    };
    described.map(form).collect::<Vec<_>>().html()
}

pub fn add_pool(answer: &Answer) -> Html {
    let say = answer.language;
    let add = answer.change(|settings, choice: usize| {
        let is_free = |name: &String| settings.pools.iter().all(|pool| pool.name != *name);
        let name = ('a'..='z')
            .map(|letter| format!("pool-{letter}"))
            .find(is_free)
            .unwrap_or_default();
        settings.pools.push(of_type(
            &Pool {
                name,
                count: "3".into(),
                zones: "3".into(),
                ..Pool::default()
            },
            choice,
        ));
    });
    let described: Vec<Pool> = answer.settings.pools.to_vec();
    if answer.report.cluster.is_none() && described.iter().all(Pool::is_price_tag) {
        return vec![
            ui::note(say.nodes_invite()).html(),
            el("div", "row pool-menu")
                .with(ui::select(
                    &say.nodes_choose_type(),
                    type_names(say),
                    None,
                    add,
                ))
                .html(),
        ]
        .html();
    }
    let as_text = (!described.is_empty()).then(|| {
        ui::fold(say.nodes_form_as_text(), move || {
            let yaml = crate::export::pools::pools(&described);
            vec![
                ui::note(say.nodes_form_as_text_help()).html(),
                ui::code(say, Phrase::styled(Style::Plain, "pools.yaml"), &yaml).html(),
            ]
            .html()
        })
    });
    vec![
        as_text.html(),
        ui::row()
            .with(ui::select(
                &say.nodes_add_pool(),
                type_names(say),
                None,
                add,
            ))
            .html(),
    ]
    .html()
}

/// Price fields for every pool but those that are described in the input, which have their price there.
pub fn prices(answer: &Answer, cluster: &ClusterReport) -> Html {
    let row = |name: &String, is_pasted: bool, spot: bool| {
        let known = answer
            .settings
            .pools
            .iter()
            .find(|pool| pool.name.trim() == name)
            .cloned();
        let pool = known.or(is_pasted.then(|| Pool {
            name: name.clone(),
            ..Pool::default()
        }))?;
        let onchange = answer.change(|settings, new: Pool| {
            match settings.pools.iter_mut().find(|old| old.name == new.name) {
                Some(old) => *old = new,
                None => settings.pools.push(new),
            }
        });
        let form = Form {
            say: answer.language,
            pool,
            onchange,
        };
        Some(
            form.group()
                .with(el("b", "").with(name.as_str()))
                .with(form.price_fields(spot))
                .with(form.fault())
                .html(),
        )
    };
    cluster
        .pools
        .iter()
        .filter_map(|pool| row(&pool.name, !pool.estimated, pool.spot))
        .collect::<Vec<_>>()
        .html()
}

impl Form {
    /// The instance type, or else the CPU and memory.
    pub fn size_fields(&self) -> Tag {
        let (say, pool) = (self.say, self.pool.clone());
        let known = InstanceType::named(pool.instance_type.trim()).map(|known| known.name);
        let chosen = INSTANCE_TYPES
            .iter()
            .position(|own| Some(own.name) == known)
            .unwrap_or(INSTANCE_TYPES.len());
        let choose = self.onchange.reform(move |choice| of_type(&pool, choice));
        let kind = ui::field(
            say.nodes_node_type(),
            ui::select(
                &say.nodes_node_type(),
                type_names(say),
                Some(chosen),
                choose,
            ),
        );
        let custom = known.is_none().then(|| {
            vec![
                self.text(say.nodes_form_cpu(), PoolField::Cpu, "4"),
                self.text(say.nodes_form_memory(), PoolField::Memory, "16Gi"),
                self.provider(),
            ]
        });
        ui::row().with(kind).with(custom)
    }

    pub fn fault(&self) -> Option<Tag> {
        Some(
            ui::callout(Tone::Error, pool_fault(self.say, self.pool.fault()?))
                .attr("role", "alert"),
        )
    }

    fn whole(self, remove: Callback<()>) -> Html {
        let (say, form) = (self.say, self.clone());
        let first = self
            .size_fields()
            .with(self.text(say.nodes_form_count(), PoolField::Count, "1"))
            .with(self.text(say.nodes_form_zones(), PoolField::Zones, "1"))
            .with(ui::icon_button(
                "✕",
                &say.nodes_remove_pool(&self.pool.name),
                remove,
            ));
        let more = ui::fold_with_hint(say.nodes_form_more(), self.pool.name.as_str(), move || {
            form.more()
        });
        self.group()
            .with(first)
            .with(more)
            .with(self.fault())
            .html()
    }

    fn more(&self) -> Html {
        let (say, pool) = (self.say, self.pool.clone());
        let spot = ui::switch(
            say.nodes_spot(),
            pool.spot,
            self.onchange.reform(move |spot| Pool {
                spot,
                ..pool.clone()
            }),
        );
        let naming = ui::row()
            .with(self.text(say.nodes_form_name(), PoolField::Name, ""))
            .with(self.text(say.nodes_form_labels(), PoolField::Labels, "key=value"))
            .with(self.text(
                say.nodes_form_taints(),
                PoolField::Taints,
                "key=value:NoSchedule",
            ));
        let hardware = ui::row()
            .with(self.text(say.nodes_form_max_pods(), PoolField::MaxPods, ""))
            .with(self.text(say.nodes_form_gpus(), PoolField::Gpus, "0"))
            .with(self.text(say.nodes_form_disk(), PoolField::Disk, ""))
            .with((!self.pool.instance_type.is_empty()).then(|| self.provider()));
        vec![
            naming.html(),
            hardware.html(),
            self.price_fields(self.pool.spot).with(spot).html(),
        ]
        .html()
    }

    fn group(&self) -> Tag {
        el("div", "pool-form")
            .attr("role", "group")
            .label(&self.say.nodes_pool_named(&self.pool.name))
    }

    fn price_fields(&self, spot: bool) -> Tag {
        let spot_price =
            spot.then(|| self.text(self.say.nodes_form_spot_price(), PoolField::SpotPrice, ""));
        ui::row()
            .with(self.text(self.say.nodes_form_price(), PoolField::Price, ""))
            .with(spot_price)
    }

    fn provider(&self) -> Html {
        let (say, pool) = (self.say, self.pool.clone());
        let own = InstanceType::named(&pool.instance_type)
            .map_or(Provider::None, |known| known.provider)
            .key();
        let current = if pool.provider.is_empty() {
            own
        } else {
            &pool.provider
        };
        let chosen = Provider::ALL
            .iter()
            .position(|provider| provider.key() == current)
            .unwrap_or(0);
        let name = |provider: &Provider| match provider {
            Provider::None => say.nodes_form_provider_none().to_string(),
            cloud => cloud.key().to_ascii_uppercase(),
        };
        let choose = self.onchange.reform(move |choice: usize| Pool {
            provider: Provider::ALL
                .get(choice)
                .map_or("", |provider| provider.key())
                .to_owned(),
            ..pool.clone()
        });
        let names = Provider::ALL.iter().map(name).collect();
        ui::field(
            say.nodes_form_provider(),
            ui::select(&say.nodes_form_provider(), names, Some(chosen), choose),
        )
        .html()
    }

    fn text(&self, label: Phrase, field: PoolField, placeholder: &str) -> Html {
        let mut pool = self.pool.clone();
        let value = pool.field_mut(field).clone();
        let oninput = self.onchange.reform(move |text| {
            let mut pool = pool.clone();
            *pool.field_mut(field) = text;
            pool
        });
        let class = if matches!(
            field,
            PoolField::Name | PoolField::Labels | PoolField::Taints
        ) {
            ""
        } else {
            "short"
        };
        let input = Input::new(label, &value, oninput).placeholder(placeholder.to_owned());
        ui::labelled(Input {
            class,
            invalid: self.pool.fault() == Some(field),
            ..input
        })
        .html()
    }
}

/// Every known type, and then "Custom size".
fn type_names(say: Language) -> Vec<String> {
    let known = INSTANCE_TYPES
        .iter()
        .map(|own| say.nodes_type_option(own.name, own.cores.into(), own.gibibytes.into()));
    known
        .chain([say.nodes_custom()])
        .map(|name| name.to_string())
        .collect()
}

fn of_type(pool: &Pool, choice: usize) -> Pool {
    let [instance_type, cpu, memory, provider] = match INSTANCE_TYPES.get(choice) {
        Some(known) => [known.name, "", "", ""],
        None => ["", "4", "16Gi", Provider::None.key()],
    }
    .map(str::to_owned);
    Pool {
        instance_type,
        cpu,
        memory,
        provider,
        ..pool.clone()
    }
}
