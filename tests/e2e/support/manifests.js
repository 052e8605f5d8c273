// Small inputs that several tests share.

/** @param {{ name?: string, replicas?: number, cpu?: string }} [choices] */
export const deployment = ({ name = "web", replicas = 3, cpu = "250m" } = {}) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: ${replicas}
  selector:
    matchLabels: {app: ${name}}
  template:
    metadata:
      labels: {app: ${name}}
    spec:
      containers:
        - name: app
          image: registry.example.com/private-image
          env:
            - {name: TOKEN, value: private-token}
          resources:
            requests: {cpu: ${cpu}, memory: 100Mi}
            limits: {memory: 100Mi}
`;

/** How the page sums up `deployment()`. */
export const SUMMARY = "3 pods request 0.75 CPU and 300Mi";

export const QUOTA = `apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    requests.cpu: 500m
`;

/** @param {string} name @param {string} memory */
export const pod = (name, memory) => `apiVersion: v1
kind: Pod
metadata: {name: ${name}}
spec:
  containers:
  - name: app
    image: app
    resources: {limits: {cpu: 100m, memory: ${memory}}}
`;
