export default {
  title: "Platform guide",
  url: "https://docs.example.com",
  baseUrl: "/",
  trailingSlash: true,
  scripts: [{ src: "/podfit/embed.js", defer: true }],
  presets: [["classic", { docs: { routeBasePath: "/" }, blog: false, pages: false }]],
};
