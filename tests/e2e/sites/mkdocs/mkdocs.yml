site_name: Platform guide
site_url: !ENV SITE_URL
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
markdown_extensions: [attr_list, pymdownx.superfences]
extra_javascript: [podfit/embed.js]
