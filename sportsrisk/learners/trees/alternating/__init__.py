"""The alternating decision tree (ADTree): growing, scoring and exact SHAP values."""
