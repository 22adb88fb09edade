terraform {
  required_version = ">= 1.5"
}

variable "zone" {
  description = "Where the shop runs."
  default     = "north"
}

locals {
  prefix = "shop-${lookup(var.names, "}", "x")}"
  tags = {
    team = "till"
  }
}

# Keeps the receipts.
resource "aws_s3_bucket" "receipts" {
  policy = <<-POLICY
    resource "ghost" "phantom" {
  POLICY

  rule { days = 30 }
  rule { days = 90 }
}

module "network" {
  source = "./network"
}

output "bucket" { value = aws_s3_bucket.receipts.id }
