using module ./Inventory.psm1
param(
    [string]$Region = "north"
)

Import-Module Pester
. "$PSScriptRoot\Helpers.ps1"

$script:Limits = @{
    Low = 5
}

enum Level {
    Low
    High = 10
}

class Shelf : Storage {
    [ValidateNotNull()]
    [string]$Name
    hidden [int[]]$Counts = @()

    Shelf([string]$name) : base($name) {
        $this.Name = $name
    }

    static [int] Total([Shelf[]]$shelves) {
        if ($shelves) { return $shelves.Count }
        return 0
    }
}

<#
.SYNOPSIS
Lists what is in stock.
.PARAMETER Name
A shelf.
#>
function Get-Stock {
    [CmdletBinding()] param([string]$Name)
    function Format-Row($row) { "row: $($row["}"])" }
    @"
function Retired {
"@
}

filter global:Select-Low { if ($_.Count -lt 5) { $_ } }
