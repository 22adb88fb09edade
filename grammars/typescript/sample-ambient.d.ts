declare module "stock" {
  global {
    interface Window {
      stock: number;
    }
  }
}
