<bulletml type="vertical">
  <action label="topLeft"><actionRef label="arms"><param>1</param></actionRef></action>
  <action label="topRight"><actionRef label="arms"><param>-1</param></actionRef></action>
  <action label="arms">
    <repeat>
      <times>360</times>
      <action>
        <fire>
          <direction type="sequence">$1 * 122</direction>
          <speed>1.4 + $rank</speed>
          <bullet label="curl">
            <action><changeDirection><direction type="sequence">$1 * 0.7</direction><term>110</term></changeDirection></action>
          </bullet>
        </fire>
        <wait>4.5 - $rank * 3</wait>
      </action>
    </repeat>
  </action>
</bulletml>
